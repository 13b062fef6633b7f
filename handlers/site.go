package handlers

import (
	"net"
	"net/http"
	"net/netip"
	"strings"

	"referent/web"
)

// address returns a whole address for a route, to pass on to someone.
func (s *server) address(r *http.Request, route string) string {
	switch {
	case s.Site != nil:
		return s.Site.Scheme + "://" + s.Site.Host + web.Path(route)
	case s.isSecure(r):
		return "https://" + r.Host + route
	}
	return "http://" + r.Host + route
}

func (s *server) isSecure(r *http.Request) bool {
	return r.TLS != nil || s.Site != nil && s.Site.Scheme == "https" || r.Header.Get("X-Forwarded-Proto") == "https"
}

// sender says where a request comes from. A proxy adds that at the end of its
// header, after whatever the sender claims. One IPv6 customer has a whole /64.
func (s *server) sender(r *http.Request) string {
	from, _, _ := net.SplitHostPort(r.RemoteAddr)
	if forwarded := strings.Join(r.Header.Values("X-Forwarded-For"), ","); s.BehindProxy && forwarded != "" {
		from = strings.TrimSpace(forwarded[strings.LastIndex(forwarded, ",")+1:])
	}
	if address, err := netip.ParseAddr(from); err == nil && address.Unmap().Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return from
}

// underPrefix serves an application under the site's path, which the proxy passes on.
func underPrefix(application http.Handler) http.Handler {
	if web.Path("") == "" {
		return application
	}
	mux := http.NewServeMux()
	mux.Handle(web.Path("/"), http.StripPrefix(web.Path(""), application))
	return mux
}
