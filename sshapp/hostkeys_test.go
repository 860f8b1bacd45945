package sshapp

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func hostFingerprints(t *testing.T, dir string) (fingerprints []string) {
	server, err := New(Config{KeyDir: dir})
	check(t, err)
	for _, signer := range server.ssh.HostSigners {
		fingerprints = append(fingerprints, signer.PublicKey().Type()+" "+fingerprint(signer))
	}
	return fingerprints
}

func TestHostKeysAreMadeOnceAndKeptPrivate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data")
	first := hostFingerprints(t, dir)
	if again := hostFingerprints(t, dir); len(first) != 3 || !slices.Equal(first, again) {
		t.Errorf("first %v, then %v", first, again)
	}
	files, err := os.ReadDir(dir)
	check(t, err)
	if len(files) != 3 {
		t.Errorf("the folder holds %v", files)
	}
	for _, file := range files {
		info, err := file.Info()
		check(t, err)
		if info.Mode().Perm() != 0o600 {
			t.Errorf("%s has mode %v", file.Name(), info.Mode())
		}
	}
}

func TestDamagedHostKeyIsNamedAndLeftAlone(t *testing.T) {
	for _, damage := range []string{"", "-----BEGIN OPENSSH PRIVATE KEY-----\nb3Bl"} {
		path := filepath.Join(t.TempDir(), "ssh_host_ed25519_key")
		check(t, os.WriteFile(path, []byte(damage), 0o600))
		_, err := New(Config{KeyDir: filepath.Dir(path)})
		if err == nil {
			t.Fatalf("started with the key %q", damage)
		}
		expectText(t, err.Error(), path, "damaged")
		if kept, _ := os.ReadFile(path); string(kept) != damage {
			t.Errorf("the file now holds %q", kept)
		}
	}
}
