// Package tui runs one terminal's session: the models of package pages, and the
// match, which package hud draws.
//
// The reader steers a match directly, and queues every other key for a Bubble Tea
// program, which updates the pages and runs their commands. The writer alone draws:
// it sleeps on the member's wake channel, and sends the cells that changed. They
// share one lock, which no page sees and no command holds. The package knows nothing
// of SSH.
package tui
