package repository

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/store"
)

const (
	askTopic    = "records"
	replayTopic = "replay"
	healthTopic = "records-health"
)

func init() {
	cluster.Carry("not_found", store.ErrNotFound)
	cluster.Carry("name_taken", store.ErrNameTaken)
	cluster.Carry("bad_name", store.ErrBadName)
	cluster.Carry("unavailable", store.ErrUnavailable)
	cluster.Carry("last_device", store.ErrLastDevice)
}

// A question is a call of a method of [asked], without its context.
type question[V any] struct {
	Method string
	Args   []V
}

// Serve answers the other nodes until the node closes. Call stop before closing the database.
func (h *Home) Serve(ctx context.Context, node *cluster.Node) (stop func(), err error) {
	notes, err := node.Stream(ctx, notesStream)
	if err != nil {
		return nil, err
	}
	err = errors.Join(
		cluster.Serve(node, askTopic, h.answer),
		cluster.Serve(node, healthTopic, func(context.Context, struct{}) (struct{}, error) { return struct{}{}, h.Health() }),
		cluster.Serve(node, replayTopic, func(ctx context.Context, id string) ([]byte, error) {
			replay, err := h.Replay(ctx, id)
			if err != nil {
				return nil, err
			}
			return replay.Marshal()
		}))
	if err != nil {
		return nil, err
	}
	reader := &noteReader{home: h, stream: notes, log: node.Log}
	stopReading := repeat(readEvery, reader.read)
	return func() {
		stopReading()
		reader.read(context.Background()) // what nodes that stopped first have left
	}, nil
}

// answer returns the method's results, without its error.
func (h *Home) answer(ctx context.Context, q question[json.RawMessage]) (results []any, err error) {
	allowed := reflect.ValueOf(new(asked(h))).Elem()
	method := allowed.MethodByName(q.Method)
	if !method.IsValid() || method.Type().NumIn() != 1+len(q.Args) {
		return nil, fmt.Errorf("the home node has no %s with %d arguments: it may be of another release", q.Method, len(q.Args))
	}
	args := []reflect.Value{reflect.ValueOf(ctx)}
	for i, data := range q.Args {
		arg := reflect.New(method.Type().In(1 + i))
		if err := json.Unmarshal(data, arg.Interface()); err != nil {
			return nil, err
		}
		args = append(args, arg.Elem())
	}
	for _, result := range method.Call(args) {
		results = append(results, result.Interface())
	}
	err, _ = results[len(results)-1].(error)
	return results[:len(results)-1], err
}
