package keys

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
)

func describe(msg tea.Msg) string {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return msg.String()
	case tea.KeyReleaseMsg:
		return "-" + msg.String()
	case UnmarkedPaste:
		return "~"
	case tea.PasteMsg:
		return "paste:" + msg.Content
	default:
		return strings.TrimPrefix(fmt.Sprintf("%T", msg), "tea.")
	}
}

func decode(packets ...string) string {
	var events []string
	d := decoder{emit: func(msg tea.Msg) { events = append(events, describe(msg)) }}
	for _, packet := range packets {
		d.feed([]byte(packet), false)
	}
	d.expire()
	return strings.Join(events, " ")
}

func TestEventsAreTheSameWhereverPacketsEnd(t *testing.T) {
	for input, want := range map[string]string{
		"w\x1b[A \x1bOD\r":                    "w up space left enter",
		"\x1b\x1b[Bx\x1b":                     "esc down x esc",
		"\x1bw\x1b]\x1bPx":                    "esc w esc ] esc P x",
		"ц你\xff!":                             "ц 你 !",
		"a\r\nb\n\n":                          "a enter b enter enter",
		"\x1b[119;;119u\x1b[119;1:3u":         "keys.Reporting w -w",
		"w\x1b[2;5Rd":                         "w CursorPositionMsg d",
		"\x1b[0;;20320:22909:27u\x1b[0;;229u": "paste:你好 paste:å",
		"w\x1b_Gi=31;OK\x1b\\\x1b[6;18;9td":   "w keys.HasGraphics keys.CellSize d",
		"\x1b_Gi=3;ENOENT:the quick brown fox jumps\x1b\\w": "w",
		"\x1bP>|ghostty 1.1.3\x1b\\w":                       "keys.Version w",
		"\x1b_x\x1b_Gi=31;O\x03":                            "esc _ x ctrl+c",
		"\x1b[1;1:3A\x1b[O\x1b[I":                           "-up BlurMsg",
		"\x1b[<0;3;4M\x1b[<35;3;4M\x1b[M#ww":                "MouseClickMsg MouseMotionMsg MouseReleaseMsg",
		"\x1b[[A\x1b[?62c\x1b[1\x03":                        "ctrl+c",
		"\x1b[200~a\r\n\x1b[Ab\x1b[201~w":                   "paste:a b w",
	} {
		for cut := range len(input) {
			if got := decode(input[:cut], input[cut:]); got != want {
				t.Errorf("%q then %q gave %q, want %q", input[:cut], input[cut:], got, want)
			}
		}
	}
}

func TestALongKittyTextArrivesAsTextAndLeavesNoKeys(t *testing.T) {
	for _, length := range []int{30, 280, 100_000} {
		var packets []string
		for packet := range slices.Chunk([]byte("\x1b[0;;20320"+strings.Repeat(":20320", length-1)+"ud"), 512) {
			packets = append(packets, string(packet))
		}
		if got, want := decode(packets...), "paste:"+strings.Repeat("你", min(length, maxText))+" d"; got != want {
			t.Errorf("%d characters gave %q", length, got)
		}
	}
}

func TestOnlyVariedTextInOnePacketIsAnUnmarkedPaste(t *testing.T) {
	if got := decode(strings.Repeat("wd ", 40)); strings.Contains(got, "~") {
		t.Errorf("held keys gave %q", got)
	}
	const text = "the quick brown fox jumps over\rw"
	if got, want := decode("\r"+text, "d"), "enter "+strings.Repeat("~ ", len(text))+"d"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnEndlessPasteIsBoundedAndCanBeInterrupted(t *testing.T) {
	var events []string
	d := decoder{emit: func(msg tea.Msg) { events = append(events, describe(msg)) }}
	d.feed([]byte("\x1b[200~"), false)
	for range 10_000 {
		d.feed([]byte(strings.Repeat("text\x1b[2", 70)), true)
	}
	if kept := cap(d.pasted) + cap(d.pending); kept > 4*maxPaste {
		t.Errorf("kept %d bytes", kept)
	}
	d.feed([]byte("\x03"), false)
	if !slices.Equal(events, []string{"ctrl+c"}) {
		t.Errorf("got %q", events)
	}
}

func TestALateArrowTailDoesNotSteer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		input, terminal := io.Pipe()
		go func() {
			for _, packet := range []string{"\x1b", "[A", "\x1b[", "D", "\x1b", "[2;3R", "\x1b", "_Gi=31;OK\x1b\\", "\x1b"} {
				time.Sleep(time.Second)
				_, _ = io.WriteString(terminal, packet)
			}
			_ = terminal.Close()
		}()
		var events []string
		Read(input, func(msg tea.Msg) { events = append(events, describe(msg)) })
		if want := []string{"esc", "up", "left", "esc", "CursorPositionMsg", "esc", "keys.HasGraphics", "esc"}; !slices.Equal(events, want) {
			t.Errorf("got %q, want %q", events, want)
		}
	})
}

func FuzzDecoder(f *testing.F) {
	for _, seed := range []string{"w\x1bOA", "\x1b[1094::119;65;1062u", "\x1b[200~x\x1b[201~", "\x1b[M", "\x1b[<0;1;1M", "\x1b[1;2$", "\x1b[0;;97:10:98u", "\x1b[2;3R", "\xe4\xbd", "\x1b_Gi=31;OK\x1b\\\x1b[6;18;9t"} {
		f.Add([]byte(seed), uint8(1))
	}
	f.Fuzz(func(t *testing.T, data []byte, packetSize uint8) {
		d := decoder{emit: func(msg tea.Msg) {
			if paste, ok := msg.(tea.PasteMsg); ok && (len(paste.Content) > maxPaste || strings.ContainsAny(paste.Content, "\r\n")) {
				t.Errorf("paste %q", paste.Content)
			}
			if press, ok := msg.(tea.KeyPressMsg); ok {
				qwerty.Label(qwerty.Place(press.Key()))
			}
		}}
		for packet := range slices.Chunk(data, 1+int(packetSize)) {
			d.feed(packet, false)
			if len(d.pending) > maxSequence {
				t.Fatalf("%d bytes are pending", len(d.pending))
			}
		}
	})
}
