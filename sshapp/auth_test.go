package sshapp

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"io"
	"slices"
	"testing"

	gossh "golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/moderation"
)

// An offeredKey is someone else's public key. Its signature is in a format that
// the server turns down without hanging up, so the client goes on to its next.
type offeredKey struct{ public gossh.PublicKey }

func (k offeredKey) PublicKey() gossh.PublicKey { return k.public }

func (offeredKey) Sign(io.Reader, []byte) (*gossh.Signature, error) {
	return &gossh.Signature{Format: "none"}, nil
}

func TestKeyThatIsOnlyOfferedIsNotTheAccount(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		adas, own := r.newKey(), r.newKey()
		r.server.arcade.Moderator.SetKeys(moderation.Keys{Admins: []string{fingerprint(adas)}})
		r.connect("ada", adas).play("tanks")
		r.connect("ada", adas).expect("help", 0, "Your account: ada")

		offered := offeredKey{adas.PublicKey()}
		for key, c := range map[string]*client{"none": r.connect("ada", offered), fingerprint(own): r.connect("ada", offered, own)} {
			c.expect("help", 0, "Your key: "+key, "Your account: none")
			c.expect("who", 1, "Only an admin key")
		}
	})
}

// A securityKey does in software what a FIDO token does: see PROTOCOL.u2f in OpenSSH.
type securityKey struct {
	public  gossh.PublicKey
	private ed25519.PrivateKey
	touched byte
}

func (r *rig) newSecurityKey(touched byte) securityKey {
	public, private, err := ed25519.GenerateKey(nil)
	check(r, err)
	key, err := gossh.ParsePublicKey(gossh.Marshal(struct{ Type, Key, Application string }{gossh.KeyAlgoSKED25519, string(public), "ssh:"}))
	check(r, err)
	return securityKey{key, private, touched}
}

func (k securityKey) PublicKey() gossh.PublicKey { return k.public }

func (k securityKey) Sign(_ io.Reader, data []byte) (*gossh.Signature, error) {
	application, message := sha256.Sum256([]byte("ssh:")), sha256.Sum256(data)
	flagsAndCounter := []byte{k.touched, 0, 0, 0, 1}
	blob := ed25519.Sign(k.private, slices.Concat(application[:], flagsAndCounter, message[:]))
	return &gossh.Signature{Format: gossh.KeyAlgoSKED25519, Blob: blob, Rest: flagsAndCounter}, nil
}

func TestSecurityKeysGetInButAnAdminsMustBeTouched(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		touched, untouched := r.newSecurityKey(1), r.newSecurityKey(0)
		r.connect("ada", touched).expect("help", 0, fingerprint(touched))
		r.connect("ada", untouched).expect("help", 0, fingerprint(untouched))

		r.server.arcade.Moderator.SetKeys(moderation.Keys{Admins: []string{fingerprint(touched), fingerprint(untouched)}})
		r.connect("ada", touched).expect("who", 0)
		if _, err := r.tryConnect(home, "ada", gossh.PublicKeys(untouched)); err == nil {
			r.Error("an admin's key got in untouched")
		}
	})
}

// certify puts a key in a certificate from an authority that nobody knows.
func (r *rig) certify(key gossh.Signer, extensions map[string]string) gossh.Signer {
	certificate := &gossh.Certificate{Key: key.PublicKey(), CertType: gossh.UserCert, ValidBefore: gossh.CertTimeInfinity}
	certificate.Extensions = extensions
	check(r, certificate.SignCert(rand.Reader, r.newKey()))
	certified, err := gossh.NewCertSigner(certificate, key)
	check(r, err)
	return certified
}

func TestNoCertificateSparesAnAdminTheTouch(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		touched, untouched, waiver := r.newSecurityKey(1), r.newSecurityKey(0), map[string]string{"no-touch-required": ""}
		r.connect("ada", r.certify(untouched, waiver)).expect("help", 0, fingerprint(untouched))

		r.server.arcade.Moderator.SetKeys(moderation.Keys{Admins: []string{fingerprint(touched), fingerprint(untouched)}})
		r.connect("ada", r.certify(touched, nil)).expect("who", 0)
		r.connect("ada", r.certify(touched, waiver), touched).expect("who", 0)
		for _, extensions := range []map[string]string{waiver, nil} {
			if _, err := r.tryConnect(home, "ada", gossh.PublicKeys(r.certify(untouched, extensions))); err == nil {
				r.Errorf("an admin's key got in untouched, with the extensions %v", extensions)
			}
		}
	})
}

func TestCertificateCountsAsTheKeyInsideIt(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		key := r.newKey()
		r.connect("ada", r.certify(key, nil)).expect("help", 0, fingerprint(key))
	})
}

func TestPrivateServerFindsTheListedKeyAmongMany(t *testing.T) {
	withRig(t, arcade.Config{Private: true}, func(r *rig) {
		var keys []gossh.Signer
		for range 20 {
			keys = append(keys, r.newKey())
		}
		r.server.arcade.Moderator.SetKeys(moderation.Keys{Players: []string{fingerprint(keys[19])}})
		r.connect("ada", keys...).expect("help", 0, fingerprint(keys[19]))
		r.connect("ada", keys[:19]...).expect("help", 1, "This server is private")
	})
}
