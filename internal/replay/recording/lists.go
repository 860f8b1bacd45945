package recording

import (
	"encoding/json"
	"fmt"
)

// These are all the lists of a head. Two bytes of JSON can stand for hundreds in
// memory, so each is refused at its limit, and not once it has been read.
type (
	playerList []Player
	figureList []Figure
	killList   []Kill
	partList   []part
)

func (l *playerList) UnmarshalJSON(data []byte) error {
	return readList(l, data, maxPlayers, "players")
}
func (l *figureList) UnmarshalJSON(data []byte) error {
	return readList(l, data, maxFigures, "figures")
}
func (l *killList) UnmarshalJSON(data []byte) error { return readList(l, data, maxKills, "kills") }
func (l *partList) UnmarshalJSON(data []byte) error { return readList(l, data, maxParts, "parts") }

func readList[L ~[]T, T any](list *L, data []byte, most int, what string) error {
	switch {
	case string(data) == "null":
		return nil
	case *list != nil:
		return fmt.Errorf("it has two lists of %s", what)
	}
	// Elements of no size are counted without being kept.
	var counted []skipped
	if err := json.Unmarshal(data, &counted); err != nil {
		return err
	}
	if len(counted) > most {
		return fmt.Errorf("it has too many %s", what)
	}
	items := make([]T, 0, len(counted))
	err := json.Unmarshal(data, &items)
	*list = items
	return err
}

type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }
