package tui

import (
	"time"

	"github.com/hovershell/hovershell/sshapp/internal/pages"
)

// Each drawing of the lobby's chat is a write to every terminal there, which costs
// more than the drawing does. So the more people are online, the longer the lines that
// follow one are gathered. A line after a silence does not wait.
const gatherPerPerson, longestGathering = 2 * time.Millisecond, time.Second / 2

// drawLobbyChat brings it up to date if that is due, and draws nothing else.
func (s *session) drawLobbyChat() {
	sheet := &s.sheet
	if s.dirty || sheet.text == "" || sheet.chatArea.Empty() {
		return
	}
	now, chat := time.Now(), pages.ChatIn(s.stack.Top())
	if chat.Lines == sheet.chat || now.Before(sheet.chatDue) || !s.link.Ready() {
		return
	}
	s.env.Log.Show(&s.display, sheet.chatArea, chat.Lines)
	wait := max(sheetDelay, untilTurn(now, min(time.Duration(1+chat.Online)*gatherPerPerson, longestGathering), s.member.Person().ID))
	sheet.chat, sheet.chatDue = chat.Lines, now.Add(wait)
	s.member.QuietUntil(sheet.chatDue)
	time.AfterFunc(wait, s.member.Nudge)
}

// untilTurn rounds a wait so that terminals draw in a few batches. One at a time, each
// would wake the process. All at once, they would make the rooms' ticks late.
func untilTurn(now time.Time, wait time.Duration, person int64) time.Duration {
	const batches = 4
	offset := time.Duration(person%batches) * wait / batches
	return wait*3/2 - (time.Duration(now.UnixNano())+offset+wait/2)%wait
}

// hurryChat is for what a player is waiting to see, such as their own line.
func (s *session) hurryChat() { s.sheet.chatDue, s.dirty = time.Time{}, true }
