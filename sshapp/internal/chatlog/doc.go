// Package chatlog keeps the lines of chat and notices that one player has been
// sent, and draws them. It sends nothing.
package chatlog
