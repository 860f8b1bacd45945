package notices

// waiterQueue is how many notices a waiter may have yet to pass over. Later ones are lost.
const waiterQueue = 8

// A Waiter hears calls and offers on behalf of someone who has no visit.
type Waiter struct {
	d       *Dispatcher
	account int64
	heard   chan *Notice
}

// NewWaiter returns one that hears from now on. With no account it hears the offers to
// every account, since its key may get one meanwhile. The caller must close it.
func (d *Dispatcher) NewWaiter(account int64) *Waiter {
	w := &Waiter{d, account, make(chan *Notice, waiterQueue)}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.waiters[w] = struct{}{}
	return w
}

// Heard receives notices, whoever sent them. They must not be changed.
func (w *Waiter) Heard() <-chan *Notice { return w.heard }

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
		if n.Kind == Call || n.To.ID > 0 && (w.account == 0 || w.account == n.To.ID) {
			select {
			case w.heard <- &n:
			default:
			}
		}
	}
}
