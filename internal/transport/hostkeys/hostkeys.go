// Package hostkeys keeps the SSH keys that identify a server.
package hostkeys

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	gossh "golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/internal/disk"
)

// A hostKey is one of the files that identify the server. They are named as
// OpenSSH names its own, so a host can bring those along.
type hostKey struct {
	file     string
	generate func() (crypto.Signer, error)
}

var hostKeys = []hostKey{
	{"ssh_host_ed25519_key", func() (crypto.Signer, error) {
		_, key, err := ed25519.GenerateKey(rand.Reader)
		return key, err
	}},
	{"ssh_host_ecdsa_key", func() (crypto.Signer, error) { return ecdsa.GenerateKey(elliptic.P256(), rand.Reader) }},
	{"ssh_host_rsa_key", func() (crypto.Signer, error) { return rsa.GenerateKey(rand.Reader, 2048) }},
}

// Load reads the keys in dir, and makes those that are missing.
func Load(dir string) (signers []gossh.Signer, err error) {
	for _, key := range hostKeys {
		path := filepath.Join(dir, key.file)
		text, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			text, err = key.create(path)
		}
		if err != nil {
			return nil, fmt.Errorf("host key: %w", err)
		}
		signer, err := gossh.ParsePrivateKey(text)
		if err != nil {
			return nil, fmt.Errorf("host key %s is damaged (%w): restore it from a copy, "+
				"or remove it to make a new one, which players' clients will warn about", path, err)
		}
		signers = append(signers, signer)
	}
	return signers, nil
}

func (key hostKey) create(path string) ([]byte, error) {
	private, err := key.generate()
	if err != nil {
		return nil, err
	}
	block, err := gossh.MarshalPrivateKey(private, "hovershell")
	if err != nil {
		return nil, err
	}
	text := pem.EncodeToMemory(block)
	if err := disk.MakeDir(filepath.Dir(path)); err != nil {
		return nil, err
	}
	return text, disk.WriteFile(path, text)
}
