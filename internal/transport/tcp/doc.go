// Package tcp makes TCP connections cheap for a server whose time goes
// to waking up and to system calls. It knows nothing of what they carry.
package tcp
