package wsbridge

import (
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/protocol"
)

const (
	// refusalWait is how long a connection that is past a limit has to show its
	// encoding, and whether it is a preview.
	refusalWait = time.Second
	// previewWait lets the previews that arrived with such a connection say what
	// they are, which frees their places.
	previewWait = 250 * time.Millisecond
)

// A place is what a session counts as at its address. It belongs to the reader.
type place struct {
	kind    *limits.Place
	release func()
}

func (s *session) leavePlace() { s.place.release() }

// countAs exchanges the session's place for one of another kind.
func (s *session) countAs(kind *limits.Place) error {
	if s.place.kind == kind {
		return nil
	}
	release, err := s.arcade.Addresses.Hold(s.arrival.Addr, kind)
	if err == nil {
		s.place.release()
		s.place = place{kind, release}
	}
	return err
}

// countFor moves a session to the place that a request calls for. The front page
// shows a match on a second connection, which must not cost a class its places.
// It stays a preview for as long as it asks for nothing else.
func (s *session) countFor(message proto.Message) error {
	switch message.(type) {
	case *protocol.Pong, *protocol.ShowBoards:
		if s.place.kind != limits.Undecided {
			return nil
		}
	}
	mayPreview := s.visit == nil || s.place.kind == limits.Preview
	if mayPreview && proto.Equal(message, &protocol.Join{Watch: true, RequestId: protocol.RequestID(message)}) && s.countAs(limits.Preview) == nil {
		return nil
	}
	return s.countAs(limits.Connection)
}

// serveIfRoom serves a connection that came past a limit, if its first message
// finds it a place after all. Otherwise it says why not.
func (s *session) serveIfRoom(reason error) {
	tell := func(id uint32) { s.write(func() { s.dismiss(id, reason) }) }
	silence := time.AfterFunc(refusalWait, func() { tell(0) })
	data, err := s.conn.Read()
	if silence.Stop() && err == nil {
		packet, err := s.decode(data)
		if err == nil && refusal.Code(reason) == "too_many_connections" && s.awaitPlace(packet.Message) {
			s.serve(data)
			return
		}
	}
	tell(protocol.PeekRequestID(data))
	s.conn.Drain()
}

func (s *session) awaitPlace(first proto.Message) bool {
	if s.countFor(first) == nil {
		return true
	}
	time.Sleep(previewWait)
	return s.countFor(first) == nil
}
