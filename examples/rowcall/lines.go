package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
)

// maxLine is as much of a line as is kept. It is more than a tool takes, so a
// line that was cut gets the tool's own refusal.
const maxLine = 1<<20 + 1

// ask answers the operand after the file or, if there is none, each line of
// standard input as it arrives. A mistake in one of those lines is printed, and
// the next line is still answered.
func (a *app) ask(ctx context.Context, operands []string, answer func(line []byte) error) error {
	if len(operands) > 1 {
		return answer([]byte(operands[1]))
	}
	// A read cannot be interrupted, so it waits in a goroutine of its own.
	lines, failed := make(chan []byte), make(chan error, 1)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() { failed <- sendLines(ctx, bufio.NewReader(a.in), lines) }()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-failed:
			return err
		case line := <-lines:
			err := answer(line)
			if refused, ok := errors.AsType[*refusal](err); ok {
				if !a.json {
					a.printLine("Error: " + refused.Error())
				}
			} else if err != nil {
				return err
			}
			if !a.json {
				a.printf("\n")
			}
			if err := a.out.Flush(); err != nil {
				return err
			}
		}
	}
}

// sendLines sends each line that is not blank, less the byte order mark with
// which Windows programs begin a file.
func sendLines(ctx context.Context, r *bufio.Reader, lines chan<- []byte) error {
	for {
		line, err := readLine(r)
		last := errors.Is(err, io.EOF)
		if err != nil && !last {
			return err
		}
		if len(line) < maxLine {
			line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
		}
		if len(line) > 0 {
			select {
			case lines <- line:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		if last {
			return nil
		}
	}
}

// readLine reads a whole line, and returns its first maxLine bytes.
func readLine(r *bufio.Reader) ([]byte, error) {
	var line []byte
	for {
		part, more, err := r.ReadLine()
		line = append(line, part[:min(len(part), maxLine-len(line))]...)
		if !more {
			return line, err
		}
	}
}
