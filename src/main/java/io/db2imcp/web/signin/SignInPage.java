package io.db2imcp.web.signin;

import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import io.db2imcp.access.profile.ProfileSignIn;
import io.db2imcp.config.SystemSettings;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.signin.SignInRefusal;
import io.db2imcp.ui.UiFiles;
import io.db2imcp.web.signin.PageTexts.Language;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.StringSubstitutor;
import org.jspecify.annotations.Nullable;

/** The OAuth server's page. It has no script. */
final class SignInPage {
  /**
   * What the form shows.
   *
   * @param sealedRequest goes back with the password
   * @param system the one that was chosen before, if any
   */
  record Form(
      String sealedRequest, String client, URI returnTo, @Nullable String system, String user) {}

  private final ProfileSignIn host;
  private final SettingSource source;
  private final PageTexts texts;
  private final PageLook look;
  private final String policy;

  SignInPage(ProfileSignIn host, SettingSource source) {
    this.host = host;
    this.source = source;
    texts = new PageTexts(source);
    look = PageLook.read(source);
    // No form-action: browsers apply it to the redirect to the client, and to the client's own.
    policy =
        "default-src 'none'; style-src %s; img-src data:; font-src data:; base-uri 'none'; frame-ancestors 'none'"
            .formatted(UiFiles.hashSource(look.style()));
  }

  HTTPResponse form(SignInRequest request, Form form) {
    return form(200, texts.languageOf(request), form, "");
  }

  HTTPResponse incomplete(SignInRequest request, Form form) {
    Language language = texts.languageOf(request);
    return form(400, language, form, language.text("errorMissingFields"));
  }

  HTTPResponse refused(SignInRequest request, Form form, SignInRefusal refusal) {
    Language language = texts.languageOf(request);
    return Replies.retryAfter(
        refusal, form(refusal.kind().status(), language, form, words(refusal, language)));
  }

  HTTPResponse refused(SignInRequest request, SignInRefusal refusal) {
    Language language = texts.languageOf(request);
    return Replies.retryAfter(
        refusal, error(refusal.kind().status(), language, words(refusal, language)));
  }

  HTTPResponse error(SignInRequest request, String key) {
    Language language = texts.languageOf(request);
    return error(400, language, language.text(key));
  }

  private static String words(SignInRefusal refusal, Language language) {
    return switch (refusal.kind()) {
      case WRONG_CREDENTIALS -> language.text("errorCredentials");
      case PASSWORD_EXPIRED -> language.text("errorPasswordExpired");
      case PROFILE_LOCKED -> language.text("errorLocked");
      case UNREACHABLE -> language.text("errorSystem");
      case BUSY -> language.text("errorBusy");
      case ADDRESS_LIMITED ->
          language.text("errorRateLimited").replace("{seconds}", "" + refusal.retryAfter());
      case BAD_REQUEST, DENIED, NOT_ENCRYPTED -> refusal.getMessage();
    };
  }

  private HTTPResponse error(int status, Language language, String problem) {
    return page(status, language, language.text("errorHeading"), alert(problem));
  }

  private HTTPResponse form(int status, Language language, Form form, String problem) {
    Map<String, String> values = new HashMap<>();
    language.texts().forEach((key, text) -> values.put(key, escape(text)));
    Map<String, String> parties =
        Map.of("client", strong(form.client()), "returnTo", strong(place(form.returnTo())));
    values.put(
        "intro",
        new StringSubstitutor(parties, "{", "}")
            .setDisableSubstitutionInValues(true)
            .replace(values.get("intro")));
    values.put("problem", problem.isEmpty() ? "" : alert(problem));
    values.put("request", escape(form.sealedRequest()));
    values.put("user", escape(form.user()));
    values.put("userFocus", form.user().isEmpty() ? "autofocus" : "");
    values.put("passwordFocus", form.user().isEmpty() ? "" : "autofocus");
    values.put("systemField", systemField(language, form.system()));
    boolean takesCode = host.systems().stream().anyMatch(host::takesOneTimeCode);
    values.put("codeField", takesCode ? UiFiles.page("signin/code.html", values) : "");
    return page(
        status, language, language.text("heading"), UiFiles.page("signin/form.html", values));
  }

  private String systemField(Language language, @Nullable String chosen) {
    if (host.systems().size() == 1) {
      return "";
    }
    String options =
        host.systems().stream()
            .map(
                system ->
                    "<option value=\"%s\"%s>%s</option>"
                        .formatted(
                            escape(system),
                            system.equals(chosen) ? " selected" : "",
                            escape(label(system))))
            .collect(Collectors.joining());
    return "<label>%s<select name=\"system\">%s</select></label>"
        .formatted(escape(language.text("systemLabel")), options);
  }

  private String label(String system) {
    return source.text(SystemSettings.prefix(system) + "label").orElse(system);
  }

  private HTTPResponse page(int status, Language language, String heading, String content) {
    HTTPResponse response = new HTTPResponse(status);
    response.setHeader("Content-Type", "text/html; charset=UTF-8");
    response.setHeader("Content-Security-Policy", policy);
    response.setHeader("X-Frame-Options", "DENY");
    // Under no-referrer the form's Origin would be null, which is refused.
    response.setHeader("Referrer-Policy", "same-origin");
    response.setBody(
        UiFiles.page(
            "signin/page.html",
            Map.of(
                "language", language.tag(),
                "name", escape(look.name()),
                "logo", look.logo(),
                "style", look.style(),
                "heading", escape(heading),
                "content", content)));
    return response;
  }

  private static String place(URI uri) {
    if (uri.getAuthority() == null) {
      return uri.getScheme();
    }
    return (uri.getScheme().matches("https?") ? "" : uri.getScheme() + "://") + uri.getAuthority();
  }

  private static String alert(String problem) {
    return "<p class=\"notice error\" role=\"alert\">" + escape(problem) + "</p>";
  }

  private static String strong(String text) {
    return "<strong><bdi>" + escape(text) + "</bdi></strong>";
  }

  private static String escape(String text) {
    return StringEscapeUtils.escapeHtml4(text);
  }
}
