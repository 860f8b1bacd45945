package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/hovershell/hovershell/internal/tracing"
)

// Home stands for the home node's ID in a [Call].
const Home = "home"

const (
	// callTime bounds a call whose context has no deadline.
	callTime = 5 * time.Second
	// headerRoom is left free in each part of an answer.
	headerRoom = 1 << 10

	waitHeader   = "Wait"   // how long the caller waits
	failedHeader = "Failed" // the answer is an error
	nextHeader   = "Next"   // where to ask for the answer's next part
)

// ErrAway says that a node did not answer. It may still have done what was asked.
var ErrAway = errors.New("a part of the server is out of reach")

// An Endpoint names one call between nodes, with the types of its question and its answer.
type Endpoint[Q, A any] string

func (n *Node) callSubject(to, topic string) string { return n.subject("call." + to + "." + topic) }

// Serve answers an endpoint's calls, each on a goroutine of its own.
func Serve[Q, A any](n *Node, endpoint Endpoint[Q, A], handle func(context.Context, Q) (A, error)) error {
	topic := string(endpoint)
	n.handlers.Store(topic, handle)
	receive := func(msg *nats.Msg) {
		go n.answer(msg, func(ctx context.Context) (_ any, err error) {
			ctx, span := n.tracer.Answer(ctx, "answer "+topic, http.Header(msg.Header))
			defer func() { span.End(err) }()
			// As in a front end, a fault in one request must not end the server.
			defer func() {
				if cause := recover(); cause != nil {
					n.Log.Error("a call panicked", "topic", topic, "cause", cause, "stack", string(debug.Stack()))
					err = fmt.Errorf("the node %s failed at %s", n.Self.Name, topic)
				}
			}()
			var q Q
			if err := json.Unmarshal(msg.Data, &q); err != nil {
				return nil, fmt.Errorf("read a call on %s: %w", topic, err)
			}
			return handle(ctx, q)
		})
	}
	if n.Self.Home {
		if err := n.subscribe(n.callSubject(Home, topic), receive); err != nil {
			return err
		}
	}
	return n.subscribe(n.callSubject(n.Self.ID, topic), receive)
}

func (n *Node) answer(request *nats.Msg, handle func(context.Context) (any, error)) {
	wait, err := time.ParseDuration(request.Header.Get(waitHeader))
	if err != nil {
		wait = callTime
	}
	ctx, cancel := context.WithTimeout(n.life, wait)
	defer cancel()
	var data []byte
	answer, err := handle(ctx)
	if err == nil {
		data, err = json.Marshal(answer)
	}
	header := nats.Header{}
	if err != nil {
		if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
			err = ErrAway
		}
		header.Set(failedHeader, "1")
		data, _ = json.Marshal(encodeError(err)) // plain fields
	}
	if err := n.respond(ctx, request, header, data); err != nil {
		n.Log.Debug("an answer was not sent", "subject", request.Subject, "error", err)
	}
}

// respond sends a long answer in parts, each when the caller asks for it.
func (n *Node) respond(ctx context.Context, request *nats.Msg, header nats.Header, data []byte) error {
	if most := max(int(n.Conn.MaxPayload())-headerRoom, headerRoom); len(data) > most {
		next, err := n.Conn.SubscribeSync(n.Conn.NewInbox())
		if err != nil {
			return err
		}
		defer next.Unsubscribe() //nolint:errcheck // only a closed connection fails
		for ; len(data) > most; data = data[most:] {
			if err := request.RespondMsg(&nats.Msg{Header: nats.Header{nextHeader: {next.Subject}}, Data: data[:most]}); err != nil {
				return err
			}
			if request, err = next.NextMsgWithContext(ctx); err != nil {
				return err
			}
		}
	}
	return request.RespondMsg(&nats.Msg{Header: header, Data: data})
}

// Call asks the node with an ID, or [Home]. The question must fit one NATS message, and the
// answer may have any size. A call to this node itself runs the handler directly.
// An error keeps its text, and its identity if it was named to [Carry] or [CarryType].
func Call[Q, A any](ctx context.Context, n *Node, to string, endpoint Endpoint[Q, A], q Q) (answer A, err error) {
	topic := string(endpoint)
	if _, bounded := ctx.Deadline(); !bounded {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, callTime)
		defer cancel()
	}
	if to == n.Self.ID || to == Home && n.Self.Home {
		handler, _ := n.handlers.Load(topic)
		if handle, ok := handler.(func(context.Context, Q) (A, error)); ok {
			return handle(ctx, q)
		}
	}
	request := nats.NewMsg(n.callSubject(to, topic))
	ctx, span := tracing.Call(ctx, "call "+topic, http.Header(request.Header))
	defer func() { span.End(err) }()
	if !n.Connected() || to == Home && !n.HomeInReach() {
		return answer, ErrAway
	}
	deadline, _ := ctx.Deadline()
	request.Header.Set(waitHeader, time.Until(deadline).String())
	if request.Data, err = json.Marshal(q); err != nil {
		return answer, err
	}
	data, err := n.request(ctx, request)
	if err != nil {
		return answer, err
	}
	err = json.Unmarshal(data, &answer)
	return answer, err
}

func (n *Node) request(ctx context.Context, request *nats.Msg) (data []byte, err error) {
	for {
		reply, err := n.Conn.RequestMsgWithContext(ctx, request)
		if errors.Is(err, nats.ErrMaxPayload) || errors.Is(err, context.Canceled) {
			return nil, err
		} else if err != nil {
			return nil, ErrAway
		}
		data = append(data, reply.Data...)
		if next := reply.Header.Get(nextHeader); next != "" {
			request = &nats.Msg{Subject: next}
			continue
		}
		if reply.Header.Get(failedHeader) == "" {
			return data, nil
		}
		var failure encodedError
		if err := json.Unmarshal(data, &failure); err != nil {
			return nil, err
		}
		return nil, failure.decode()
	}
}
