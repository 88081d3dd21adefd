package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// duck is DuckDB in this process, with at most one table: orders.
type duck struct {
	*sql.DB
	// loadOptions are added to read_csv's arguments. There are none by default.
	loadOptions string
}

func startDuckDB(ctx context.Context) (d *duck, version string, err error) {
	db, err := sql.Open("duckdb", "?autoinstall_known_extensions=false&autoload_known_extensions=false")
	if err != nil {
		return nil, "", err
	}
	db.SetMaxIdleConns(manyCallers)
	if err := db.QueryRowContext(ctx, "SELECT version()").Scan(&version); err != nil {
		return nil, "", errors.Join(err, db.Close())
	}
	return &duck{DB: db}, "DuckDB " + version, nil
}

func (*duck) library() library { return duckDB }

// load reads a file as DuckDB's users do, which takes the types from a sample.
func (d *duck) load(ctx context.Context, in input) error {
	options := d.loadOptions
	if in.European {
		// DuckDB takes a column with thousands marks for text unless it is told the type.
		options += ", decimal_separator = ',', thousands = '.', types = {'Amount': 'DOUBLE'}"
	}
	_, err := d.ExecContext(ctx, "CREATE OR REPLACE TABLE orders AS FROM read_csv(?"+options+")", in.Path)
	return err
}

func (d *duck) kept(ctx context.Context) (size int64, err error) {
	err = d.QueryRowContext(ctx, "SELECT sum(memory_usage_bytes)::BIGINT FROM duckdb_memory()").Scan(&size)
	return size, err
}

func (d *duck) digests(ctx context.Context) ([]tableDigest, error) {
	number := [2]string{"number", "round(100 * %q)"}
	typeAndSummand := map[string][2]string{
		"VARCHAR": {"text", "strlen(%q)"}, "BIGINT": number, "DOUBLE": number,
		"DATE": {"date", "%q - DATE '1970-01-01'"}, "BOOLEAN": {"boolean", "%q::INTEGER"},
	}
	columns, err := fetch(d.QueryContext(ctx, "DESCRIBE orders"))
	if err != nil {
		return nil, err
	}
	var table tableDigest
	for _, column := range columns {
		c := columnDigest{Name: fmt.Sprint(column[0])}
		kind, ok := typeAndSummand[fmt.Sprint(column[1])]
		if !ok {
			return nil, fmt.Errorf("the column %s has the type %v", c.Name, column[1])
		}
		c.Type = kind[0]
		statement := fmt.Sprintf("SELECT count(*), count(%q), sum("+kind[1]+")::BIGINT FROM orders", c.Name, c.Name)
		if err := d.QueryRowContext(ctx, statement).Scan(&table.Rows, &c.Filled, &c.Sum); err != nil {
			return nil, err
		}
		table.Columns = append(table.Columns, c)
	}
	return []tableDigest{table}, nil
}

func (d *duck) prepare(ctx context.Context, in input, q queryCase) (preparedQuery, error) {
	if err := d.load(ctx, in); err != nil {
		return nil, err
	}
	statement, err := d.PrepareContext(ctx, q.sql) // closed with the database
	return &duckQuery{statement: statement, query: q}, err
}

// duckQuery is a prepared statement.
type duckQuery struct {
	statement *sql.Stmt
	query     queryCase
	next      int
}

func (q *duckQuery) answer(ctx context.Context, variant int) (answer, error) {
	var args []any
	if values := q.query.variants()[variant]; len(values) == 1 {
		args = []any{values[0]}
	} else if len(values) > 1 {
		args = []any{values}
	}
	// With a context that can end, database/sql starts a goroutine for each call.
	return fetch(q.statement.QueryContext(context.WithoutCancel(ctx), args...))
}

func (q *duckQuery) repeat(ctx context.Context, budget time.Duration) ([]time.Duration, error) {
	return repeatCalls(ctx, q.query, &q.next, budget, q.answer)
}

func fetch(rows *sql.Rows, err error) (answer, error) {
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	names, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	var all answer
	into := make([]any, len(names))
	for rows.Next() {
		row := make([]any, len(names))
		for i := range row {
			into[i] = &row[i]
		}
		if err := rows.Scan(into...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}
