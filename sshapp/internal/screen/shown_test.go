package screen

import "testing"

func TestCellsThatDifferHaveDifferentStamps(t *testing.T) {
	seen := map[digest]Cell{stale: {}}
	for color := range uint32(200) {
		for background := range uint32(40) {
			for _, depth := range []Depth{TrueColor, TrueColor - 1} {
				for _, attribute := range []Ink{0, Bold, Reverse} {
					for _, marks := range [][2]uint16{{}, {0x301}, {0x301, 0x302}} {
						cell := Cell{'a', marks, Style{depth.Ink(color*0x010307, 0) | attribute, depth.Ink(background*0x060402, 0)}}
						if other, taken := seen[cell.digest()]; taken && other != cell || cell.digest().isHole() {
							t.Fatalf("%+v is taken for %+v", cell, other)
						}
						seen[cell.digest()] = cell
					}
				}
			}
		}
	}
}
