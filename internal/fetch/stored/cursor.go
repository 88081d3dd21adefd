package stored

import (
	"errors"
	"io"

	"github.com/zeebo/xxh3"
)

// cursor reads the parts of an object in ascending order.
type cursor struct {
	body   io.Reader
	offset int64 // of the next byte of body
	// failure is an error of body other than its end. It is kept apart, since a
	// lost connection must not be taken for a record that was cut off.
	failure error
}

func (c *cursor) Read(p []byte) (int, error) {
	n, err := c.body.Read(p)
	c.offset += int64(n)
	if err != nil && err != io.EOF {
		c.failure = err
	}
	return n, err
}

// section returns a reader of one part, which is an [io.ReaderAt] if the body is.
func (c *cursor) section(offset, size int64) (io.Reader, error) {
	if size < 0 || size > maxPartSize {
		return nil, damaged("its size is absurd")
	}
	if file, ok := c.body.(io.ReaderAt); ok {
		c.offset = offset + size
		return io.NewSectionReader(file, offset, size), nil
	}
	if _, err := io.CopyN(io.Discard, c, offset-c.offset); err != nil {
		return nil, cutOff(err)
	}
	return io.LimitReader(c, size), nil
}

func (c *cursor) read(offset int64, p part) ([]byte, error) {
	section, err := c.section(offset, p.Size)
	if err != nil {
		return nil, err
	}
	data := make([]byte, p.Size)
	if _, err := io.ReadFull(section, data); err != nil {
		return nil, cutOff(err)
	}
	if xxh3.Hash(data) != p.Checksum {
		return nil, damaged("its checksum is wrong")
	}
	return data, nil
}

func cutOff(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return damaged("it was cut off")
	}
	return err
}
