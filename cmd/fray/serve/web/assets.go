package web

import (
	"bytes"
	"io/fs"
	"net/http"
	"path"
	"time"
)

// Windows may have other types for these in its registry, which package mime would believe.
var assetTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".svg": "image/svg+xml",
}

// Assets serves the .css, .js and .svg files of one embedded folder, by the last part of the path:
//
//	mux.Handle("GET /table/{file}", web.Assets(files, "assets"))
func Assets(files fs.FS, dir string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := path.Base(r.URL.Path)
		contentType := assetTypes[path.Ext(name)]
		content, err := fs.ReadFile(files, path.Join(dir, name))
		if err != nil || contentType == "" {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", contentType)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	})
}

// WithShared adds the shared assets, under /web/, to some screens.
func WithShared(screens http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /web/{file}", Assets(files, "assets"))
	mux.Handle("/", screens)
	return mux
}
