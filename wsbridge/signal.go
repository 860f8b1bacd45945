package wsbridge

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/wsbridge/internal/link"
	"github.com/hovershell/hovershell/wsbridge/internal/rtc"
)

// A description is an offer or an answer of WebRTC.
type description struct {
	Type string `json:"type"`
	SDP  string `json:"sdp"`
}

func (b *Bridge) servePreflight(w http.ResponseWriter, r *http.Request) {
	b.shareWithOrigin(w, r)
	w.Header().Set("Access-Control-Allow-Headers", "Content-Type, Authorization")
	w.WriteHeader(http.StatusNoContent)
}

func (b *Bridge) serveOffer(w http.ResponseWriter, r *http.Request) {
	b.shareWithOrigin(w, r)
	if b.rtc == nil {
		writeRefusal(w, refusal.New("not_found", "WebRTC is off on this server. Use /ws."))
		return
	}
	release, err := b.admitAddress(r, true)
	if err != nil {
		writeRefusal(w, err)
		return
	}
	answer, conn, err := b.answerOffer(w, r)
	if err != nil {
		release()
		writeRefusal(w, err)
		return
	}
	s := b.newSession(conn, b.arrival(r), place{limits.Connection, release})
	b.run(conn, s.leavePlace, func() { s.serve(nil) })
	writeJSON(w, http.StatusOK, description{"answer", answer})
}

func (b *Bridge) answerOffer(w http.ResponseWriter, r *http.Request) (string, *link.Conn, error) {
	// A writer that takes no deadline is not a network connection, and needs none.
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(link.Greeting))
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limits.MaxMessage))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return "", nil, refusal.New("too_large", "%v", link.ErrTooLarge)
	}
	var offer description
	if err != nil || json.Unmarshal(body, &offer) != nil || offer.Type != "offer" {
		return "", nil, refusal.New("bad_offer", `The body must be {"type":"offer","sdp":"..."}.`)
	}
	settled, err := b.arcade.Addresses.Hold(b.address(r), limits.Offer)
	if err != nil {
		return "", nil, err
	}
	answer, conn, err := b.rtc.Answer(r.Context(), offer.SDP, settled)
	if err != nil {
		settled()
	}
	if errors.Is(err, rtc.ErrBusy) {
		return "", nil, refusal.New("unavailable", "%v", err)
	}
	if err != nil {
		return "", nil, refusal.New("bad_offer", "The offer cannot be answered: %.200v", err)
	}
	return answer, conn, nil
}
