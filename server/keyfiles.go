package server

import (
	"fmt"
	"os"
	"strings"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"

	"github.com/hovershell/hovershell/internal/moderation"
)

func (c *serveCommand) readKeys() (keys moderation.Keys, err error) {
	if keys.Admins, err = readKeyFile(c.AdminKeys); err != nil {
		return keys, fmt.Errorf("--admin-keys: %w", err)
	}
	if keys.Players, err = readKeyFile(c.PlayerKeys); err != nil {
		return keys, fmt.Errorf("--player-keys: %w", err)
	}
	return keys, nil
}

// readKeyFile returns the fingerprints in an authorized_keys file. Unlike sshd
// it refuses a line that it cannot read, or whose options it would not enforce.
func readKeyFile(path string) ([]string, error) {
	if path == "" {
		return nil, nil
	}
	content, err := os.ReadFile(path)
	if err == nil {
		content, err = unicode.UTF8BOM.NewDecoder().Bytes(content)
	}
	if err != nil {
		return nil, err
	}
	var fingerprints []string
	for index, line := range strings.Split(string(content), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		key, _, options, _, err := gossh.ParseAuthorizedKey([]byte(line))
		if err != nil {
			return nil, fmt.Errorf("%s:%d: not a public key; a line looks like `ssh-ed25519 AAAA... comment`, in UTF-8", path, index+1)
		}
		for _, option := range options {
			if name, _, _ := strings.Cut(option, "="); name == "from" || name == "expiry-time" || name == "cert-authority" {
				return nil, fmt.Errorf("%s:%d: the option %s is not enforced here, so remove it or the line", path, index+1, name)
			}
		}
		fingerprints = append(fingerprints, gossh.FingerprintSHA256(key))
	}
	return fingerprints, nil
}
