package tui

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// A question is a page that asks for one line of text.
type question struct {
	*session
	title, text string
	field       *field
	// answer may wait on the database. After an error the question stays.
	answer func(string) error
}

const answerLimit = 64

func (s *session) ask(title, text, proposal string, answer func(string) error) {
	s.open(&question{session: s, title: title, text: text, field: newField(proposal, answerLimit), answer: answer})
}

func (q *question) update(key string, msg tea.Msg) {
	switch key {
	case "esc":
		q.back()
	case "enter":
		q.back()
		if q.refused(q.answer(q.field.value())) {
			q.open(q)
		}
	default:
		q.field.update(msg)
	}
}

func (q *question) draw(c canvas.Canvas, area image.Rectangle) {
	body := q.frame(c, area, q.title, canvas.Hints("Enter", "done", "Esc", "back"))
	drawField(c, body, canvas.Plain.Wrap(q.text, body.Dx()), q.field)
}

// drawField draws some text with a boxed field under it, and returns the rest.
func drawField(c canvas.Canvas, area image.Rectangle, text string, f *field) image.Rectangle {
	c.Styled(area, text)
	top := area.Min.Y + canvas.Measure(text).Y
	box := image.Rect(area.Min.X, top, area.Min.X+38, top+3)
	c.Box(box, "")
	c.Styled(image.Rect(box.Min.X+2, top+1, box.Max.X-1, top+2), f.view(box.Dx()-4))
	area.Min.Y = box.Max.Y
	return area
}

// A choice is a page that asks the player to pick one of a few items.
type choice struct {
	*session
	menu
	title, text string
	items       []item
}

// offer adds an item that only goes back.
func (s *session) offer(title, text string, items ...item) {
	s.open(&choice{session: s, title: title, text: text, items: append(items, item{label: "Back", choose: func() {}})})
}

func (ch *choice) update(key string, _ tea.Msg) {
	if key == "esc" || key == "enter" || key == "space" {
		ch.back()
	}
	ch.press(key, ch.items)
}

func (ch *choice) draw(c canvas.Canvas, area image.Rectangle) {
	body := ch.frame(c, area, ch.title, canvas.Hints("↑↓", "move", "Enter", "choose", "Esc", "back"))
	c.Styled(body, canvas.Lines(canvas.Plain.Wrap(ch.text, body.Dx()), "", ch.render(ch.items, 32, len(ch.items))))
}

func (s *session) offerToWatch(request room.Request, refusal error) {
	watch, queue := request, request
	watch.Watch, queue.Queue = true, true
	s.offer("Room full", refusal.Error(),
		item{label: "Watch, and take the next seat", choose: func() { s.join(queue) }},
		item{label: "Only watch", choose: func() { s.join(watch) }})
}
