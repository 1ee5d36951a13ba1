const routes = document.getElementById("routes");

function withCsrfHeader(request) {
  const cookie = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
  if (cookie && request.method !== "GET" && !request.loadSpec) {
    request.headers["X-CSRFToken"] = cookie[1];
  }
  return request;
}

function labelBodyEditor({React}) {
  const labelled = (Original) => (props) =>
    React.createElement(Original, {...props, "aria-label": "Request body"});
  return {wrapComponents: {TextArea: labelled}};
}

SwaggerUIBundle({
  url: routes.dataset.schema,
  domNode: routes,
  tryItOutEnabled: true,
  validatorUrl: null,
  // The highlighter brings colours that ignore the site's theme.
  syntaxHighlight: false,
  plugins: [labelBodyEditor],
  requestInterceptor: withCsrfHeader,
});
