const routes = document.getElementById("routes");

function withCsrfHeader(request) {
  const cookie = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
  if (cookie && request.method !== "GET" && !request.loadSpec) {
    request.headers["X-CSRFToken"] = cookie[1];
  }
  return request;
}

SwaggerUIBundle({
  url: routes.dataset.schema,
  domNode: routes,
  deepLinking: true,
  tryItOutEnabled: true,
  validatorUrl: null,
  // The highlighter brings colours that ignore the site's theme.
  syntaxHighlight: false,
  requestInterceptor: withCsrfHeader,
});
