package sshapp

import (
	"errors"
	"net"
	"net/netip"
	"regexp"
	"strings"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/internal/people/accounts"
)

// keylessUser gets in as a guest before any key is tried. It is the only way in
// for a client with no key that will not try keyboard-interactive, such as
// OpenSSH with BatchMode.
const keylessUser = "nokey"

// Names in the permissions. The library hands on those of the attempt that
// succeeded, so a key that was only offered leaves no trace.
const (
	keyFingerprint = "key-fingerprint"
	keyType        = "key-type"
)

const noTouchRequired = "no-touch-required"

// needsNoHint matches the clients that find their way in with no prompt. Others may ask
// their user for a password, or give up.
var needsNoHint = regexp.MustCompile(`^SSH-2\.0-(OpenSSH|PuTTY|dropbear)`)

var errTryAnother = errors.New("try another key or method")

type connectionKey struct{}

func connectionOf(ctx ssh.Context) *connection { return ctx.Value(connectionKey{}).(*connection) }

// withAuth lets everyone in. Bans are told to the session, where a client shows
// the reason.
func (s *Server) withAuth(server *ssh.Server) error {
	server.ConnCallback = func(ctx ssh.Context, conn net.Conn) net.Conn {
		ctx.SetValue(connectionKey{}, conn)
		return conn
	}
	server.ServerConfigCallback = func(ctx ssh.Context) *gossh.ServerConfig {
		c := connectionOf(ctx)
		config := &gossh.ServerConfig{
			Config:               gossh.Config{Ciphers: ciphers(), KeyExchanges: keyExchanges()},
			MaxAuthTries:         maxAuthTries,
			NoClientAuth:         true,
			NoClientAuthCallback: c.admitKeyless,
			KeyboardInteractiveCallback: func(gossh.ConnMetadata, gossh.KeyboardInteractiveChallenge) (*gossh.Permissions, error) {
				return c.admitGuest()
			},
			PublicKeyCallback: c.considerKey,
			AuthLogCallback: func(_ gossh.ConnMetadata, _ string, err error) {
				if err == nil {
					c.authenticated()
					c.awaitSession()
				}
			},
		}
		// A spare connection refuses guests, and OpenSSH would go on to ask for a password.
		if c.pastLimit == nil {
			config.PasswordCallback = func(gossh.ConnMetadata, []byte) (*gossh.Permissions, error) { return c.admitGuest() }
		}
		return config
	}
	return nil
}

// admitKeyless answers the method "none". Nearly every client tries that before its keys,
// so admitting them all would make a guest of everyone.
func (c *connection) admitKeyless(conn gossh.ConnMetadata) (*gossh.Permissions, error) {
	switch {
	case conn.User() == keylessUser:
		return c.admitGuest()
	case needsNoHint.Match(conn.ClientVersion()):
		return nil, errTryAnother
	case c.pastLimit != nil:
		return nil, c.tellLimit()
	case c.server.arcade.Private:
		return nil, &gossh.BannerError{Err: errTryAnother, Message: "This server is private. It takes only the SSH keys that its host has listed.\r\n"}
	default:
		return nil, &gossh.BannerError{Err: errTryAnother, Message: "With no SSH key, play as a guest: make up any password, or use the user name " + keylessUser + ".\r\n"}
	}
}

// admitGuest asks no question, and looks at no password. Clients come to it after their last key.
func (c *connection) admitGuest() (*gossh.Permissions, error) {
	if c.pastLimit != nil {
		return nil, c.tellLimit()
	}
	return &gossh.Permissions{}, nil
}

// tellLimit turns down anyone but an admin on a spare connection, and says why once.
func (c *connection) tellLimit() error {
	if c.toldLimit {
		return errTryAnother
	}
	c.toldLimit = true
	return &gossh.BannerError{Err: errTryAnother, Message: c.pastLimit.Error() + "\r\n"}
}

func (c *connection) considerKey(_ gossh.ConnMetadata, key gossh.PublicKey) (*gossh.Permissions, error) {
	// Certificates are renewed often, and the account stays with the key inside.
	waivesTouch := false
	if certificate, ok := key.(*gossh.Certificate); ok {
		key = certificate.Key
		_, waivesTouch = certificate.Extensions[noTouchRequired]
	}
	a, fingerprint := c.server.arcade, gossh.FingerprintSHA256(key)
	if c.pastLimit != nil && !a.Moderator.IsAdmin(fingerprint) {
		return nil, c.tellLimit()
	}
	if a.Private && !a.Moderator.Lists(fingerprint) {
		// Turning an unlisted key down makes an agent go on to its next one.
		return nil, &gossh.BannerError{Err: errTryAnother, Message: "This server is private, and does not list the key " + fingerprint + ".\r\n"}
	}
	extensions := map[string]string{keyFingerprint: fingerprint, keyType: key.Type()}
	if !a.Moderator.IsAdmin(fingerprint) {
		extensions[noTouchRequired] = "" // only an admin's security key has to be touched
	} else if waivesTouch && strings.HasPrefix(key.Type(), "sk-") {
		// The library obeys the certificate, which anyone can have signed.
		return nil, &gossh.BannerError{Err: errTryAnother, Message: "An admin's security key must be touched, so its " + noTouchRequired + " certificate is refused.\r\n"}
	}
	return &gossh.Permissions{Extensions: extensions}, nil
}

func (c *connection) arrival(permissions *gossh.Permissions) accounts.Arrival {
	host := "localhost"
	if address := addressOf(c.LocalAddr()); address.IsValid() && !address.IsLoopback() {
		host = address.String()
	}
	local, _ := netip.ParseAddrPort(c.LocalAddr().String())
	return accounts.Arrival{
		Addr: c.addr, Via: accounts.ViaSSH, Host: host, Port: int(local.Port()),
		Key: permissions.Extensions[keyFingerprint], Label: permissions.Extensions[keyType],
	}
}
