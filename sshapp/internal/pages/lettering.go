package pages

import (
	"strings"
	"unicode"
)

const glyphRows = 5

// glyphs are in the order of lettered, with a | after each.
const (
	lettered = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 '.,-!?:+/&_"
	glyphs   = `
 # |## | ##|## |###|###| ###|# #|###|  #|# #|#  |#   #|#  #| ## |## | ## |## | ##|###|# #|# #|#   #|# #|# #|###|###| # |## |## |# #|###| ##|###|###|###| |#| | |  |#|## | |   |  #| #  |   |
# #|# #|#  |# #|#  |#  |#   |# #| # |  #|# #|#  |## ##|## #|#  #|# #|#  #|# #|#  | # |# #|# #|#   #|# #|# #|  #|# #|## |  #|  #|# #|#  |#  |  #|# #|# #| |#| | |  |#|  #|#| # |  #|# # |   |
###|## |#  |# #|## |## |# ##|###| # |  #|## |#  |# # #|# ##|#  #|## |#  #|## | # | # |# #|# #|# # #| # | # | # |# #| # | # | # |###|## |###| # |###|###| | | | |##|#| # | |###| # | ## |   |
# #|# #|#  |# #|#  |#  |#  #|# #| # |# #|# #|#  |#   #|#  #|#  #|#  |# # |# #|  #| # |# #|# #|## ##|# #| # |#  |# #| # |#  |  #|  #|  #|# #| # |# #|  #| | | |#|  | |   |#| # |#  |# # |   |
# #|## | ##|## |###|#  | ###|# #|###| # |# #|###|#   #|#  #| ## |#  | # #|# #|## | # |###| # |#   #|# #| # |###|###|###|###|## |  #|## |###| # |###|## | | |#|#|  |#| # | |   |#  | # #|###|`
)

// pixels returns a text in capitals, as rows of # and spaces. It fails if any character has no glyph.
func pixels(text string) (rows []string, ok bool) {
	for line := range strings.SplitSeq(glyphs[1:], "\n") {
		all, chosen := strings.Split(line, "|"), []string{}
		for _, r := range text {
			index := strings.IndexRune(lettered, unicode.ToUpper(r))
			if index < 0 || r > unicode.MaxASCII {
				return nil, false
			}
			chosen = append(chosen, all[index])
		}
		rows = append(rows, strings.Join(chosen, " "))
	}
	return rows, true
}

// lettering returns a text in the largest letters that fit a size, or nothing. The smaller letters are of half blocks.
func lettering(text string, width, height int, halfBlocks bool) []string {
	rows, ok := pixels(text)
	switch {
	case !ok:
		return nil
	case 2*len(rows[0]) <= width && glyphRows <= height:
		double := strings.NewReplacer("#", "██", " ", "  ")
		for i, row := range rows {
			rows[i] = double.Replace(row)
		}
		return rows
	case len(rows[0]) <= width && (glyphRows+1)/2 <= height && halfBlocks:
		return halved(rows)
	}
	return nil
}

// halved puts two rows of pixels in each row of cells.
func halved(rows []string) (lines []string) {
	for y := 0; y < len(rows); y += 2 {
		var line strings.Builder
		for x := range len(rows[y]) {
			switch upper, lower := rows[y][x] == '#', y+1 < len(rows) && rows[y+1][x] == '#'; {
			case upper && lower:
				line.WriteString("█")
			case upper:
				line.WriteString("▀")
			case lower:
				line.WriteString("▄")
			default:
				line.WriteString(" ")
			}
		}
		lines = append(lines, line.String())
	}
	return lines
}
