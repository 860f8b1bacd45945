package hud

import (
	"image"
	"strconv"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

const (
	// questionRows are kept free under the board of a game that asks, if the window allows.
	questionRows = 4
	choiceRows   = questionRows - 1
	// NumberedChoices can be chosen with one key.
	NumberedChoices = 9
)

// A Question is what the player is being asked, and how far they are with it.
type Question struct {
	Text    string
	Choices []string
	// Cursor is the choice that the arrows have reached, or -1.
	Cursor int
	// Entry returns the line being typed, in a width. It is nil where there are choices.
	Entry func(cells int) string
}

// turnSeconds is zero unless the player is being asked, with a limit.
func (v *View) turnSeconds() int {
	if v.Question == nil || v.frame.Turn == nil {
		return 0
	}
	rate := v.frame.Room.Game.TickRate
	return (v.frame.Turn.TicksLeft + rate - 1) / rate
}

func (v *View) questionHints() []keys.Hint {
	if v.Question.Entry != nil {
		return []keys.Hint{{Keys: "Enter", Label: "answer"}}
	}
	numbers := "1"
	if last := min(len(v.Question.Choices), NumberedChoices); last > 1 {
		numbers += "-" + strconv.Itoa(last)
	}
	if v.Question.Cursor >= 0 {
		return []keys.Hint{{Keys: "Enter", Label: "choose"}, {Keys: v.pairOr("←→", "h", "l"), Label: "move"}}
	}
	return []keys.Hint{{Keys: numbers + " or " + v.pairOr("←→", "h", "l"), Label: "choose"}}
}

func (v *View) questionLines() (lines []string) {
	const clockCells = 8
	width, look := v.layout.stage().Dx()-2, v.look
	for rest := v.Question.Text; rest != ""; {
		var line string
		line, rest = screen.CutLine(rest, look.Fitting(rest, width-clockCells))
		lines = append(lines, canvas.Warm.Strong(line))
	}
	if v.Question.Entry != nil {
		lines = append(lines, canvas.Accent.Strong("› ")+v.Question.Entry(width-2))
	} else {
		lines = append(lines, v.Question.rows(look, width)...)
	}
	return lines
}

// drawQuestion puts a panel at the foot of the stage.
func (v *View) drawQuestion(c canvas.Canvas) {
	if v.Question == nil {
		return
	}
	lines, stage := v.questionLines(), v.layout.stage()
	area := image.Rect(stage.Min.X, stage.Max.Y-len(lines), stage.Max.X, stage.Max.Y)
	panel := c.Clear(area, canvas.Panel)
	panel.Styled(image.Rect(area.Min.X+1, area.Min.Y, area.Max.X, area.Max.Y), canvas.Lines(lines...))
	if seconds := v.shown.turnSeconds; seconds > 0 {
		tone := canvas.Bright
		if seconds <= 5 {
			tone = canvas.Bad
		}
		panel.WriteRight(area.Max.X-1, area.Min.Y, tone.Bold(strconv.Itoa(seconds)+" s"))
	}
}

func (q *Question) tappable(choice int, text string) string {
	if choice < NumberedChoices {
		return canvas.Tappable(text, canvas.Press{Key: rune('1' + choice), Times: 1})
	}
	return canvas.Tappable(text, canvas.Steps(choice-q.Cursor, canvas.KeyLeft, canvas.KeyRight), canvas.Press{Key: canvas.KeyEnter, Times: 1})
}

// rows sets the choices side by side, and returns the rows round the cursor.
func (q *Question) rows(look screen.Look, width int) []string {
	const moreCells = 2
	rows, used, current := []string{""}, 0, 0
	for i, choice := range q.Choices {
		number := "•"
		if i < NumberedChoices {
			number = strconv.Itoa(i + 1)
		}
		room := width - moreCells
		// One that is too long for a row gets as many as it needs.
		for first := true; first || choice != ""; first = false {
			var piece string
			piece, choice = screen.CutLine(choice, look.Fitting(choice, room-len("[1 ]")))
			cells := look.Width(piece) + len("[1 ]")
			if used > 0 && (!first || used+cells > room) {
				rows, used = append(rows, ""), 0
			}
			if i == q.Cursor {
				current = len(rows) - 1
				rows[current] += q.tappable(i, canvas.Bright.On(canvas.Chosen).Bold(true).Render("["+number+" "+piece+"]"))
			} else {
				rows[len(rows)-1] += q.tappable(i, canvas.Warm.Text(" "+number+" ")+canvas.Bright.Strong(piece+" "))
			}
			used, number = used+cells, " "
		}
	}
	first := min(max(0, current-choiceRows+1), max(0, len(rows)-choiceRows))
	shown := rows[first:min(len(rows), first+choiceRows)]
	if first > 0 {
		shown[0] += canvas.Tappable(canvas.Dim.Text(" ↑"), canvas.Press{Key: canvas.KeyLeft, Times: 1})
	}
	if first+len(shown) < len(rows) {
		shown[len(shown)-1] += canvas.Tappable(canvas.Dim.Text(" ↓"), canvas.Press{Key: canvas.KeyRight, Times: 1})
	}
	return shown
}
