package xlstest

import (
	"encoding/binary"
	"slices"
)

// The sizes and marks of a compound file, from Microsoft's [MS-CFB].
const (
	sectorSize   = 512
	sectorLinks  = sectorSize / 4
	headerLinks  = 109
	miniCutoff   = 4096
	difatSector  = -4
	fatSector    = -3
	endOfChain   = -2
	none         = -1
	entrySize    = 128
	streamEntry  = 2
	rootEntry    = 5
	compoundHead = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
)

// Container returns a compound file that holds one stream. Its sectors are the
// stream's, the directory's, the FAT's and the DIFAT's, in that order.
func Container(name string, stream []byte) []byte {
	size := max(len(stream), miniCutoff) // padded, as Excel does, to stay out of the mini stream
	directory := (size + sectorSize - 1) / sectorSize
	fats, difats := 1, 0
	for fats*sectorLinks < directory+1+fats+difats {
		fats++
		difats = (max(0, fats-headerLinks) + sectorLinks - 2) / (sectorLinks - 1)
	}
	firstFAT, firstDIFAT := directory+1, directory+1+fats

	fat := slices.Repeat([]int{none}, fats*sectorLinks)
	difat := slices.Repeat([]int{none}, headerLinks+difats*(sectorLinks-1))
	for i := range directory {
		fat[i] = i + 1
	}
	fat[directory-1], fat[directory] = endOfChain, endOfChain
	for i := range fats {
		fat[firstFAT+i], difat[i] = fatSector, firstFAT+i
	}
	for i := range difats {
		fat[firstDIFAT+i] = difatSector
	}
	difatAt := func(i int) int {
		if i == difats {
			return endOfChain
		}
		return firstDIFAT + i
	}

	out := append([]byte(compoundHead), make([]byte, 16)...)
	out = appendFields(out, 0x3E, 3, 0xFFFE, 9, 6, 0, 0, 0)
	out = appendLinks(out, 0, fats, directory, 0, miniCutoff, endOfChain, 0, difatAt(0), difats)
	out = appendLinks(out, difat[:headerLinks]...)
	out = append(append(out, stream...), make([]byte, directory*sectorSize-len(stream))...)
	out = appendEntry(out, "Root Entry", rootEntry, 1, endOfChain, 0)
	out = appendEntry(out, name, streamEntry, none, 0, size)
	out = appendLinks(append(out, make([]byte, 2*entrySize)...), fat...)
	for i := range difats {
		out = appendLinks(appendLinks(out, difat[headerLinks+i*(sectorLinks-1):][:sectorLinks-1]...), difatAt(i+1))
	}
	return out
}

func appendLinks(dst []byte, links ...int) []byte {
	for _, link := range links {
		dst = binary.LittleEndian.AppendUint32(dst, uint32(link))
	}
	return dst
}

func appendEntry(dst []byte, name string, kind, child, start, size int) []byte {
	const black = 1 << 8
	letters := make([]int, 32)
	for i, letter := range name {
		letters[i] = int(letter)
	}
	dst = appendFields(appendFields(dst, letters...), 2*len(name)+2, kind|black)
	dst = append(appendLinks(dst, none, none, child), make([]byte, 36)...)
	return appendLinks(dst, start, size, 0)
}
