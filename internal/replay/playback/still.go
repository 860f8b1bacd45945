package playback

import "github.com/hovershell/hovershell/internal/play/room"

// Still returns any one frame, and leaves the position as it is. It is quickest going forward.
func (p *Player) Still(frame int) (*room.Frame, error) { return p.build(min(max(frame, 0), p.Frames)) }
