package notices

import "time"

// waiterQueue is how many calls a waiter may have yet to pass over. Later ones are lost.
const waiterQueue = 8

// A Waiter hears calls and offers on behalf of someone who has no visit.
type Waiter struct {
	d     *Dispatcher
	began time.Time
	// account is guarded by the dispatcher's lock.
	account int64
	calls   chan *Notice
	offered chan struct{}
}

// NewWaiter returns one that hears from now on. The caller must close it.
func (d *Dispatcher) NewWaiter(account int64) *Waiter {
	w := &Waiter{d, time.Now(), account, make(chan *Notice, waiterQueue), make(chan struct{}, 1)}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.waiters[w] = struct{}{}
	return w
}

// Calls receives them, whoever sent them. They must not be changed.
func (w *Waiter) Calls() <-chan *Notice { return w.calls }

// Offered receives when [Waiter.Offers] may have more. With no account that
// is after an offer to any account, since the waiter's key may have got one.
func (w *Waiter) Offered() <-chan struct{} { return w.offered }

// Offers returns those to an account that were made during the wait and still stand. The waiter is that account's from now on.
func (w *Waiter) Offers(account int64) (found []Notice) {
	w.d.mu.Lock()
	defer w.d.mu.Unlock()
	w.account = account
	for _, n := range w.d.offers {
		if n.To.ID == account && time.Now().Before(n.until) && !n.until.Before(w.began.Add(standsFor)) {
			found = append(found, n.Notice)
		}
	}
	return found
}

// Close ends the wait.
func (w *Waiter) Close() {
	w.d.mu.Lock()
	defer w.d.mu.Unlock()
	delete(w.d.waiters, w)
}

func (d *Dispatcher) wake(n Notice) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for w := range d.waiters {
		if n.Kind == Call {
			trySend(w.calls, &n)
		} else if n.To.ID > 0 && (w.account == 0 || w.account == n.To.ID) {
			trySend(w.offered, struct{}{})
		}
	}
}

func trySend[T any](to chan<- T, value T) {
	select {
	case to <- value:
	default:
	}
}
