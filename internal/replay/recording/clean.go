package recording

import "github.com/hovershell/hovershell/internal/text/plaintext"

const longestLine = 512 // bytes

// clean makes the head's text safe to print, whoever wrote the file.
func (r *Recording) clean() {
	clean := func(lines ...*string) {
		for _, line := range lines {
			*line = plaintext.Clean((*line)[:min(len(*line), longestLine)])
		}
	}
	clean(&r.Game, &r.Map, &r.Options, &r.Room, &r.Mode.Name, &r.Mode.Goal, &r.Mode.Objective)
	for i := range r.Players {
		p := &r.Players[i]
		clean(&p.Name)
		for j := range p.Figures {
			clean(&p.Figures[j].Name, &p.Figures[j].Value)
		}
	}
	for i := range r.Kills {
		clean(&r.Kills[i].With, &r.Kills[i].By)
	}
}
