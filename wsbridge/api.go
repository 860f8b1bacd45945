package wsbridge

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// A refusal with any other code is a bad request.
var statusByCode = map[string]int{
	"bad_token":            http.StatusForbidden,
	"bad_link":             http.StatusForbidden,
	"not_admin":            http.StatusForbidden,
	"banned":               http.StatusForbidden,
	"private":              http.StatusForbidden,
	"bad_origin":           http.StatusForbidden,
	"not_found":            http.StatusNotFound,
	"too_large":            http.StatusRequestEntityTooLarge,
	"rate_limited":         http.StatusTooManyRequests,
	"too_many_connections": http.StatusTooManyRequests,
	"damaged":              http.StatusInternalServerError,
	"server_full":          http.StatusServiceUnavailable,
	"shutdown":             http.StatusServiceUnavailable,
	"unavailable":          http.StatusServiceUnavailable,
}

// encodedJSON is sent as it is, so that all who are sent it share one copy.
type encodedJSON string

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	if text, encoded := body.(encodedJSON); encoded {
		_, _ = io.WriteString(w, string(text)) // it fails only if the client has gone
		return
	}
	_ = json.NewEncoder(w).Encode(body) // it fails only if the client has gone
}

func writeRefusal(w http.ResponseWriter, err error) {
	code := refusal.Code(err)
	writeJSON(w, cmp.Or(statusByCode[code], http.StatusBadRequest), map[string]string{"code": code, "message": err.Error()})
}

// report serves what build returns as JSON.
func (b *Bridge) report(build func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		b.shareWithOrigin(w, r)
		var body any
		err := b.arcade.Addresses.Guest(b.address(r), nil).Spend(request.Report)
		if err == nil {
			body, err = build(r)
		}
		if text, encoded := body.(encodedJSON); encoded && err == nil {
			err = b.arcade.HoldAnswer(r.Context(), b.address(r), len(text))
		}
		if err != nil {
			writeRefusal(w, err)
			return
		}
		writeJSON(w, http.StatusOK, body)
	}
}

// large makes an answer that is paid for by its size, and counts its memory until the request ends.
func (b *Bridge) large(r *http.Request, payer limits.Payer, build func() (string, error)) (text string, err error) {
	err = b.arcade.MakeLarge(r.Context(), payer, func() (_ int, err error) {
		text, err = build()
		return len(text), err
	})
	if err == nil {
		err = b.arcade.HoldAnswer(r.Context(), b.address(r), len(text))
	}
	return text, err
}

func jsonText(body any) (string, error) {
	var text strings.Builder
	err := json.NewEncoder(&text).Encode(body)
	return text.String(), err
}

// shareWithOrigin lets a page of another site read the answer, if the site is allowed.
func (b *Bridge) shareWithOrigin(w http.ResponseWriter, r *http.Request) {
	if origin := r.Header.Get("Origin"); origin != "" && b.origins.Allow(r) {
		w.Header().Set("Access-Control-Allow-Origin", origin)
	}
}

func (b *Bridge) rooms(r *http.Request) (any, error) {
	var text string
	err := b.arcade.MakeLarge(r.Context(), b.arcade.Addresses.Guest(b.address(r), nil), func() (_ int, err error) {
		text, err = jsonText(b.arcade.Reports.Rooms())
		return len(text), err
	})
	return encodedJSON(text), err
}

func (b *Bridge) profile(r *http.Request) (any, error) {
	if err := b.arcade.Addresses.Guest(b.address(r), nil).Spend(limits.ProfileCharts); err != nil {
		return nil, err
	}
	var viewer accounts.Caller
	if tokenOf(r) != "" {
		viewer, _ = b.identify(r) // it may be meant for a proxy
	}
	return b.arcade.Reports.Profile(r.Context(), r.PathValue("name"), viewer.Account.ID)
}

func (b *Bridge) leaderboard(r *http.Request) (any, error) {
	query := r.URL.Query()
	period := cmp.Or(query.Get("period"), "all")
	if period != "all" && period != "week" {
		return nil, refusal.New("bad_option", "The period is all or week.")
	}
	bots, limit, err := boardOptions(query)
	if err != nil {
		return nil, err
	}
	offset, err := strconv.Atoi(cmp.Or(query.Get("offset"), "0"))
	if err != nil {
		return nil, refusal.New("bad_option", "The offset is a whole number.")
	}
	if offset > 0 || query.Get("player") != "" {
		if err := b.arcade.Addresses.Guest(b.address(r), nil).Spend(limits.LowerPage); err != nil {
			return nil, err
		}
	}
	return b.arcade.Reports.Leaderboard(r.Context(), store.Board{
		Game: query.Get("game"), Week: period == "week", Bots: bots, Limit: limit, Offset: offset, Player: query.Get("player"),
	})
}

func (b *Bridge) board(kind stats.BoardKind) func(*http.Request) (any, error) {
	return func(r *http.Request) (any, error) {
		query := r.URL.Query()
		bots, limit, err := boardOptions(query)
		if err != nil {
			return nil, err
		}
		day, err := stats.ParseDay(query.Get("day"))
		if err != nil {
			return nil, err
		}
		return b.arcade.Reports.Board(r.Context(), stats.BoardQuery{
			Game: query.Get("game"), Mode: query.Get("mode"), Kind: kind, Day: day, Map: query.Get("map"), Bots: bots, Limit: limit, Player: query.Get("player"),
		})
	}
}

func (b *Bridge) bests(r *http.Request) (any, error) {
	return b.arcade.Reports.PersonalBests(r.Context(), r.PathValue("name"))
}

func boardOptions(query url.Values) (bots bool, limit int, err error) {
	if bots, err = strconv.ParseBool(cmp.Or(query.Get("bots"), "false")); err != nil {
		return false, 0, refusal.New("bad_option", "The value of bots is true or false.")
	}
	if limit, err = strconv.Atoi(cmp.Or(query.Get("limit"), "0")); err != nil {
		return false, 0, refusal.New("bad_option", "The limit is a whole number.")
	}
	return bots, limit, nil
}

func noSuchReport(*http.Request) (any, error) {
	return nil, refusal.New("not_found", "The reports are /api/rooms, /api/leaderboard, /api/daily, /api/records, /api/bests/NAME, /api/players/NAME, /api/results/NAME, /api/replays/ID, /api/tournaments/NAME and /api/account.")
}
