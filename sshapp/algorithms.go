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

// keyExchanges has all that the library holds to be safe, which is more than its default,
// and the one of that default which many old clients need.
func keyExchanges() []string {
	return append(gossh.SupportedAlgorithms().KeyExchanges, gossh.InsecureKeyExchangeDH14SHA1)
}
