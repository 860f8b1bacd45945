package sshapp

import (
	"slices"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/sys/cpu"
)

// ciphers leaves out ChaCha20 where the processor does AES, which then costs far less
// for a small packet. Only leaving it out helps: in SSH the client's order decides.
func ciphers() []string {
	return slices.DeleteFunc(gossh.SupportedAlgorithms().Ciphers, func(name string) bool {
		return name == gossh.CipherChaCha20Poly1305 && (cpu.X86.HasAES || cpu.ARM64.HasAES)
	})
}
