package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// Figures describe one process under load. Those a client are means.
type Figures struct {
	CPUPercent     float64 `json:"cpu_percent"`
	CPUMicrosATick float64 `json:"cpu_us_per_client_tick"`
	BytesATick     float64 `json:"bytes_per_client_tick"`
	FramesASecond  float64 `json:"frames_per_client_second"`
	// These two are those frames, for each kind of client.
	PlayerFrames    float64 `json:"frames_per_player_second,omitempty"`
	SpectatorFrames float64 `json:"frames_per_spectator_second,omitempty"`
	MemoryMB        float64 `json:"memory_mb"`
	ClientMemoryMB  float64 `json:"memory_mb_per_client"`
	// TickLateP99 is the upper edge of a histogram bucket.
	TickLateP99 float64 `json:"tick_late_p99_ms,omitempty"`
	KeyP50      float64 `json:"key_to_screen_p50_ms,omitempty"`
	KeyP99      float64 `json:"key_to_screen_p99_ms,omitempty"`
}

func newFigures(o Options, tickRate int, empty, before, after sample, seen reading) Figures {
	clients := o.clients()
	cores := (after.cpuSeconds - before.cpuSeconds) / after.at.Sub(before.at).Seconds()
	clientSeconds := float64(clients) * seen.length.Seconds()
	slices.Sort(seen.delays)
	return Figures{
		CPUPercent:      100 * cores,
		CPUMicrosATick:  ratio(1e6*cores, float64(clients*tickRate)),
		BytesATick:      ratio(float64(seen.bytes), clientSeconds*float64(tickRate)),
		FramesASecond:   ratio(float64(seen.frames), clientSeconds),
		PlayerFrames:    ratio(float64(seen.frames-seen.watched), float64(o.Players)*seen.length.Seconds()),
		SpectatorFrames: ratio(float64(seen.watched), float64(o.Spectators)*seen.length.Seconds()),
		MemoryMB:        after.rssBytes / 1e6,
		ClientMemoryMB:  ratio((after.rssBytes-empty.rssBytes)/1e6, float64(clients)),
		TickLateP99:     latenessP99(before, after),
		KeyP50:          percentile(seen.delays, 50),
		KeyP99:          percentile(seen.delays, 99),
	}
}

func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

func percentile(sorted []time.Duration, percent int) float64 {
	if len(sorted) == 0 {
		return 0
	}
	return sorted[len(sorted)*percent/100].Seconds() * 1e3
}

func latenessP99(before, after sample) (milliseconds float64) {
	ticks := after.ticks - before.ticks
	for i, bucket := range after.lateness {
		if ticks == 0 || math.IsInf(bucket.GetUpperBound(), 1) {
			break
		}
		milliseconds = bucket.GetUpperBound() * 1e3
		if 100*(bucket.GetCumulativeCount()-before.lateness[i].GetCumulativeCount()) >= 99*ticks {
			break
		}
	}
	return milliseconds
}

// A Report is what the command prints.
type Report struct {
	Load    string `json:"load"`
	Machine string `json:"machine"`
	// Runs is how many measurements each figure is the median of.
	Runs int `json:"runs"`
	// Clients got in, and Refused were told that the server is full.
	Clients int     `json:"clients"`
	Refused int     `json:"refused"`
	Server  Figures `json:"server"`
	Floor   Figures `json:"floor"`
	// CPURatio is the server's CPU time over the floor's.
	CPURatio float64 `json:"cpu_ratio"`
}

func describeLoad(ctx context.Context, game sim.Game, o Options) (_ string, err error) {
	via := "SSH"
	if o.Via == "openssh" {
		via, err = openSSHVersion(ctx)
	}
	via += fmt.Sprintf(" at %dx%d", o.Columns, o.Rows)
	if o.Sprites {
		via += " with sprites"
	}
	if !o.overSSH() {
		via = "WebSocket in " + o.Via
	}
	idle := fmt.Sprint(o.Idle, " idle")
	if o.Chat > 0 {
		idle = fmt.Sprintf("%d in the lobby with %g lines a second", o.Idle, o.Chat)
	}
	return fmt.Sprintf("%s: %d players in rooms of %d pressing %g keys a second, %d spectators, %s, by %s, for %v",
		game.Name, o.Players, o.RoomSize, o.Keys, o.Spectators, idle, via, o.Time), err
}

func describeMachine() string {
	return fmt.Sprintf("%s/%s, %s, server on 1 of %d cores", runtime.GOOS, runtime.GOARCH, runtime.Version(), runtime.NumCPU())
}

func (r Report) write(w io.Writer, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(w).Encode(r)
	}
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "%s\n%s\n\n\tserver\tfloor\tratio\n", r.Load, r.Machine)
	both := func(name string, digits int, server, floor float64) {
		fmt.Fprintf(table, "%s\t%.*f\t%.*f\t%.2f\n", name, digits, server, digits, floor, ratio(server, floor))
	}
	fmt.Fprintf(table, "CPU, %% of a core\t%.1f\t%.1f\t%.2f\n", r.Server.CPUPercent, r.Floor.CPUPercent, r.CPURatio)
	fmt.Fprintf(table, "CPU, µs a client a tick\t%.1f\t%.1f\t%.2f\n", r.Server.CPUMicrosATick, r.Floor.CPUMicrosATick, r.CPURatio)
	both("bytes a client a tick", 0, r.Server.BytesATick, r.Floor.BytesATick)
	both("frames a client a second", 1, r.Server.FramesASecond, r.Floor.FramesASecond)
	if r.Server.SpectatorFrames > 0 {
		both("  a player", 1, r.Server.PlayerFrames, r.Floor.PlayerFrames)
		both("  a spectator", 1, r.Server.SpectatorFrames, r.Floor.SpectatorFrames)
	}
	both("memory, MB", 0, r.Server.MemoryMB, r.Floor.MemoryMB)
	both("memory, MB a client", 2, r.Server.ClientMemoryMB, r.Floor.ClientMemoryMB)
	fmt.Fprintf(table, "tick lateness p99, ms\t≤ %g\t\t\n", r.Server.TickLateP99)
	fmt.Fprintf(table, "key to screen p50, ms\t%.1f\t\t\nkey to screen p99, ms\t%.1f\t\t\n", r.Server.KeyP50, r.Server.KeyP99)
	fmt.Fprintf(table, "\nThe floor is bare Wish writing %d bytes a tick to as many SSH clients.\n", floorBytes)
	if r.Runs > 1 {
		fmt.Fprintf(table, "Each figure is the median of %d runs.\n", r.Runs)
	}
	if r.Refused > 0 {
		fmt.Fprintf(table, "The server let %d clients in, and told %d that it is full.\n", r.Clients, r.Refused)
	}
	return table.Flush()
}
