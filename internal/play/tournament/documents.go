package tournament

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/protocol"
)

// A Format writes out a whole tournament. For one that has started, the text must not depend on who asks.
type Format struct {
	Name  string
	Write func(*protocol.Tournament) (string, error)
}

// JSON writes a tournament with every field, even one that is empty.
func JSON(shown *protocol.Tournament) (json.RawMessage, error) {
	return protojson.MarshalOptions{UseProtoNames: true, EmitUnpopulated: true}.Marshal(shown)
}

type documentKey struct{ tournament, format string }

// A document is a large tournament in one format, which all who ask share until it changes.
type document struct{ revision, text string }

// Show describes the latest tournament with a name, with all its matches.
func (c *Client) Show(ctx context.Context, name string) (*protocol.Tournament, error) {
	t, err := c.Lookup(ctx, name)
	if err != nil {
		return nil, err
	}
	return t.describe(c.people, len(t.Matches)), nil
}

// Document is [Client.Show] in a format, at a price that follows the work.
func (c *Client) Document(ctx context.Context, payer limits.Payer, name string, format Format) (string, error) {
	t, err := c.lookupFor(ctx, payer, name)
	if err != nil {
		return "", err
	}
	key, revision := documentKey{t.Name, format.Name}, c.revisionOf(t)
	// Writing takes several megabytes, so it is done for one request at a time.
	c.writing.Lock()
	defer c.writing.Unlock()
	if kept, _ := c.documents.Get(key); kept.revision == revision {
		if err := pay(payer, limits.KeptBracketRow, t.rows()); err != nil {
			return "", err
		}
		return kept.text, nil
	}
	if err := pay(payer, limits.WrittenBracketRow, t.rows()); err != nil {
		return "", err
	}
	text, err := format.Write(t.describe(c.people, len(t.Matches)))
	if err == nil && t.large() {
		c.documents.Put(key, document{revision, text})
	}
	return text, err
}

// revisionOf differs whenever the description does.
func (c *Client) revisionOf(t Live) string {
	var revision strings.Builder
	fmt.Fprintln(&revision, t.ID, t.Version, t.when())
	for _, match := range slices.Sorted(maps.Keys(t.Active)) {
		fmt.Fprintln(&revision, match, t.Active[match].inPlay(), t.Active[match].ShowsResults)
	}
	for _, e := range t.Entrants {
		fmt.Fprint(&revision, c.people.AppearsOnline(e.ID))
	}
	return revision.String()
}
