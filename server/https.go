package server

import (
	"crypto/tls"
	"fmt"
	"net"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/net/idna"

	"github.com/hovershell/hovershell/server/internal/ingress"
)

type httpsFlags struct {
	Domain        string `placeholder:"NAME" help:"Serve HTTPS for this name, with a certificate that is fetched and renewed. This accepts the authority's terms."`
	HTTPS         string `default:":443" placeholder:"ADDRESS" help:"Where to listen for HTTPS, with --domain or --tls-cert (${default}). --http then redirects to it."`
	TLSCert       string `placeholder:"FILE" and:"files" help:"Serve HTTPS with this PEM certificate chain. Read again when it changes."`
	TLSKey        string `placeholder:"FILE" and:"files" help:"The private key of --tls-cert."`
	ACMEDirectory string `default:"https://acme-v02.api.letsencrypt.org/directory" placeholder:"URL" help:"The authority for --domain. By default, Let's Encrypt."`
	ACMEEmail     string `placeholder:"ADDRESS" help:"A contact address to give the authority."`
}

// normalizeDomain puts --domain in the form that certificates use.
func (f *httpsFlags) normalizeDomain() error {
	if f.Domain == "" {
		return nil
	}
	name, err := idna.Lookup.ToASCII(strings.TrimSuffix(f.Domain, "."))
	if err != nil || !strings.Contains(name, ".") || net.ParseIP(name) != nil {
		return fmt.Errorf("--domain must be a public name alone, such as play.example.com, not %q", f.Domain)
	}
	f.Domain = name
	return nil
}

// listenHTTPS binds --https if there is to be a certificate.
func (in *instance) listenHTTPS() (err error) {
	c := in.flags
	var config *tls.Config
	switch {
	case c.TLSCert != "":
		if config, err = ingress.FileTLS(c.TLSCert, c.TLSKey, in.log); err != nil {
			return err
		}
	case c.Domain != "":
		in.acme = ingress.NewACME(c.Domain, c.ACMEEmail, c.ACMEDirectory, filepath.Join(c.Data, "certificates"))
		config = in.acme.TLSConfig()
	default:
		return nil
	}
	listener, err := in.bindWeb("--https", c.HTTPS)
	if err != nil {
		return err
	}
	in.expiry = ingress.FollowExpiry(config, c.Domain)
	in.tlsListener = tls.NewListener(listener, config)
	return nil
}

// serveWeb serves the page over HTTPS if there is a certificate, and otherwise
// over HTTP.
func (in *instance) serveWeb() {
	if in.tlsListener == nil {
		in.serve(func() error { return in.web.Serve(in.webListener) })
		return
	}
	in.serve(func() error { return in.web.Serve(in.tlsListener) })
	plain := ingress.ToHTTPS(in.bridge, in.flags.PublicURL, strconv.Itoa(portOf(in.tlsListener)))
	if in.acme == nil {
		in.serveAside(in.webListener, plain, in.httpConns.Track)
		return
	}
	in.serveAside(in.webListener, in.acme.HTTPHandler(plain), in.httpConns.Track)
}
