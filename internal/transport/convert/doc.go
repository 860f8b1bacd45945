// Package convert turns the plain data of rooms and games into protocol
// messages, and back.
package convert
