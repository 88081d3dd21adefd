"""Polars and calamine, for the Go program beside this file.

With a job in the environment it does that one load. Otherwise it serves
queries: a JSON request on each line of its input, and a reply on each of its
output. Times are in nanoseconds.
"""

import itertools
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter_ns as now

import fastexcel
import polars as pl


def read_csv(file):
    """Polars' own default: types from the first 100 rows."""
    if not file["European"]:
        return pl.read_csv(file["Path"], try_parse_dates=True)
    # Polars has no option for a thousands mark, so the column with one is parsed afterwards.
    amount = pl.col("Amount").str.replace_all(".", "", literal=True).str.replace(",", ".", literal=True)
    return pl.scan_csv(
        file["Path"], separator=";", decimal_comma=True, try_parse_dates=True, schema_overrides={"Amount": pl.String}
    ).with_columns(amount.cast(pl.Float64)).collect()


def read_workbook(file):
    book = fastexcel.read_excel(file["Path"])
    if file["ReportRows"]:
        return [book.load_sheet(0, header_row=1, n_rows=file["ReportRows"]).to_polars()]
    return [book.load_sheet(name).to_polars() for name in book.sheet_names]


def memory(key):
    try:
        with open("/proc/self/status") as status:
            return next(1024 * int(line.split()[1]) for line in status if line.startswith(key))
    except FileNotFoundError:
        return 0


def column_digest(column):
    if column.dtype == pl.String:
        kind, summands = "text", column.str.len_bytes()
    elif column.dtype == pl.Boolean:
        kind, summands = "boolean", column
    elif column.dtype.is_temporal():
        kind, summands = "date", column.dt.epoch("d")
    else:
        kind, summands = "number", (column * 100).round()
    return {"Name": column.name, "Type": kind, "Filled": column.count(), "Sum": summands.cast(pl.Int64).sum()}


def load(job):
    pl.read_csv(b"a\n1\n").lazy().sum().collect()  # starts Polars' threads
    before, start = memory("VmRSS:"), now()
    tables = [read_csv(job)] if job["Library"] == "Polars" else read_workbook(job)
    result = {"Time": now() - start, "Before": before, "Peak": memory("VmHWM:")}
    result["Kept"] = sum(table.estimated_size() for table in tables)
    if job["Digest"]:
        result["Tables"] = [{"Rows": t.height, "Columns": [column_digest(c) for c in t]} for t in tables]
    return result


class Server:
    """Holds one table and one query."""

    case = None

    def versions(self):
        return f"Polars {pl.__version__}, calamine through fastexcel {fastexcel.__version__}"

    def prepare(self, file, expression, variants, callers):
        """Loads the table afresh. For a new query, it first finds the fastest mode on a table of its own."""
        self.query = eval("lambda orders, values: " + expression, {"pl": pl, "col": pl.col})
        self.variants, self.turns = variants, itertools.cycle(range(len(variants)))
        self.callers, self.pool = callers, ThreadPoolExecutor(callers)
        if self.case != (file, expression, callers):
            self.case, self.table = (file, expression, callers), read_csv(file).rechunk()
            self.mode = min(["eager", "in-memory", "streaming"], key=self.try_mode)
        self.table, self.turns = read_csv(file).rechunk(), itertools.cycle(range(len(variants)))
        return {}

    def try_mode(self, mode):
        """Polars has three ways to run a query, and gets the fastest for each."""
        self.mode = mode
        return min(self.time_call() for _ in range(3))

    def answer(self, variant):
        values = self.variants[variant]
        if self.mode == "eager":
            return self.query(self.table, values).rows()
        return self.query(self.table.lazy(), values).collect(engine=self.mode).rows()

    def time_call(self):
        variants = [next(self.turns) for _ in range(self.callers)]
        start = now()
        if self.callers == 1:
            self.answer(variants[0])
        else:
            list(self.pool.map(self.answer, variants))
        return now() - start

    def repeat(self, budget):
        end, times = now() + budget, [self.time_call()]
        while now() < end:
            times.append(self.time_call())
        return times


def main():
    if job := os.environ.get("ROWCALL_BENCH_JOB"):
        print(json.dumps(load(json.loads(job))))
        return
    server = Server()
    for line in sys.stdin:
        request = json.loads(line)
        reply = getattr(server, request["Method"])(*request["Args"] or [])
        print(json.dumps(reply, default=str), flush=True)


main()
