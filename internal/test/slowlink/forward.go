package slowlink

import (
	"bytes"
	"context"
	"net"
	"sync"
	"time"
)

const (
	segmentSize = 1400
	// bufferedSegments lets each direction hold up to about 5 MB.
	bufferedSegments = 4096
)

type segment struct {
	data   []byte
	sentAt time.Time
}

func (l *Link) connect(era context.Context, near net.Conn, target string) {
	defer near.Close()
	far, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	defer far.Close()
	ctx, cancel := context.WithCancel(era)
	var directions sync.WaitGroup
	for _, ends := range [][2]net.Conn{{near, far}, {far, near}} {
		queue := make(chan segment, bufferedSegments)
		l.workers.Go(func() { collect(ctx, ends[0], queue) })
		directions.Go(func() { l.deliver(ctx, queue, ends[1]) })
	}
	context.AfterFunc(ctx, func() {
		near.Close()
		far.Close()
	})
	directions.Wait()
	cancel()
}

func collect(ctx context.Context, from net.Conn, queue chan<- segment) {
	defer close(queue)
	buffer := make([]byte, segmentSize)
	for {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		select {
		case queue <- segment{bytes.Clone(buffer[:n]), time.Now()}:
		case <-ctx.Done():
			return
		}
	}
}

func (l *Link) deliver(ctx context.Context, queue <-chan segment, to net.Conn) {
	defer func() { _ = to.(*net.TCPConn).CloseWrite() }() // it fails only after a cut
	var wireFreeAt time.Time
	for next := range queue {
		shape, _ := l.condition()
		if wireFreeAt.Before(next.sentAt) {
			wireFreeAt = next.sentAt
		}
		if shape.BitsPerSecond > 0 {
			wireFreeAt = wireFreeAt.Add(time.Duration(8*len(next.data)) * time.Second / time.Duration(shape.BitsPerSecond))
		}
		if !await(ctx, time.After(time.Until(wireFreeAt.Add(shape.RoundTrip/2)))) {
			return
		}
		if _, flowing := l.condition(); !await(ctx, flowing) {
			return
		}
		if _, err := to.Write(next.data); err != nil {
			return
		}
	}
}

func await[T any](ctx context.Context, ready <-chan T) bool {
	select {
	case <-ready:
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}
