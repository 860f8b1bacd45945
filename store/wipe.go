package store

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
)

// This file zeroes the unused bytes of SQLite's pages, by https://www.sqlite.org/fileformat2.html.
// With secure_delete, SQLite zeroes a row where it is when it is deleted. But when it splits
// a page, it leaves copies of the rows that have moved, which only VACUUM would otherwise remove.

const fileHeader = 100 // bytes, at the start of page 1

// wipePage zeroes the gap and the free blocks of a b-tree page, and reports whether they held
// anything. Other pages start with a page number, whose first byte is no b-tree's below 128 GB.
func wipePage(page []byte, number int64) (changed bool) {
	start := 0
	if number == 1 {
		start = fileHeader
	}
	var pointers int
	switch page[start] {
	case 2, 5: // interior
		pointers = start + 12
	case 10, 13: // leaf
		pointers = start + 8
	default:
		return false
	}
	at := func(offset int) int { return int(binary.BigEndian.Uint16(page[offset:])) }
	content := (at(start+5)-1)&0xffff + 1 // zero stands for 65,536
	changed = wipe(page, pointers+2*at(start+3), content)
	for block, last := at(start+1), 0; last < block && block+4 <= len(page); block, last = at(block), block {
		changed = wipe(page, block+4, block+at(block+2)) || changed
	}
	return changed
}

func wipe(page []byte, from, to int) (changed bool) {
	if from < 0 || from >= to || to > len(page) {
		return false
	}
	changed = len(bytes.TrimLeft(page[from:to], "\x00")) > 0
	clear(page[from:to])
	return changed
}

// editPage stores a page again if edit changes it.
func editPage(tx *sql.Tx, number int64, edit func(page []byte) (changed bool)) error {
	var page []byte
	err := tx.QueryRow(`SELECT data FROM sqlite_dbpage WHERE pgno = ?`, number).Scan(&page)
	if err == nil && edit(page) {
		_, err = tx.Exec(`UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?`, page, number)
	}
	return err
}

// pagesToWipe lists the b-tree pages that [wipePage] would change, in the tables that
// a condition on sqlite_schema chooses, and in their indexes.
func pagesToWipe(ctx context.Context, db querier, tables string) (numbers []int64, err error) {
	rows, err := db.QueryContext(ctx, `
		SELECT pgno, data FROM sqlite_schema t CROSS JOIN dbstat s ON s.name = t.name CROSS JOIN sqlite_dbpage ON pgno = s.pageno
		WHERE t.rootpage > 0 AND pagetype <> 'overflow' AND `+tables)
	if err != nil {
		return nil, err
	}
	for err == nil && rows.Next() {
		var number int64
		var page []byte
		if err = rows.Scan(&number, &page); err == nil && wipePage(page, number) {
			numbers = append(numbers, number)
		}
	}
	return numbers, errors.Join(err, rows.Err(), rows.Close())
}

func wipePages(tx *sql.Tx, numbers []int64) error {
	for _, number := range numbers {
		if err := editPage(tx, number, func(page []byte) bool { return wipePage(page, number) }); err != nil {
			return err
		}
	}
	return nil
}

// wipeFile zeroes every byte that is not in use, even if the file was written without secure_delete.
// Unlike VACUUM, it needs no memory or temporary folder for a second copy.
func wipeFile(tx *sql.Tx) error {
	ctx := context.Background()
	numbers, err := pagesToWipe(ctx, tx, `true`)
	if err == nil {
		err = wipePages(tx, numbers)
	}
	if err != nil {
		return err
	}
	tails, err := list(ctx, tx, func(t *[2]int64) []any { return []any{&t[0], &t[1]} }, `SELECT pageno, unused FROM dbstat WHERE pagetype = 'overflow' AND unused > 0`)
	for i := 0; i < len(tails) && err == nil; i++ {
		err = editPage(tx, tails[i][0], func(page []byte) bool { return wipe(page, len(page)-int(tails[i][1]), len(page)) })
	}
	if err != nil {
		return err
	}
	return wipeFreePages(tx)
}

// wipeFreePages follows the chain of trunk pages, each of which lists leaves.
func wipeFreePages(tx *sql.Tx) error {
	word := func(page []byte, offset int) int64 { return int64(binary.BigEndian.Uint32(page[offset:])) }
	var trunk int64
	err := editPage(tx, 1, func(page []byte) bool {
		trunk = word(page, 32)
		return false
	})
	for err == nil && trunk != 0 {
		var leaves []int64
		err = editPage(tx, trunk, func(page []byte) bool {
			end := min(8+4*int(word(page, 4)), len(page))
			for offset := 8; offset < end; offset += 4 {
				leaves = append(leaves, word(page, offset))
			}
			trunk = word(page, 0)
			return wipe(page, end, len(page))
		})
		for i := 0; i < len(leaves) && err == nil; i++ {
			err = editPage(tx, leaves[i], func(page []byte) bool { return wipe(page, 0, len(page)) })
		}
	}
	return err
}
