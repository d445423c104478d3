#include "web/bridge/sessions.hpp"

#include <string>

#include <gmock/gmock.h>

#include "web/bridge/site.hpp"
#include "web/bridge/upload_body.hpp"

namespace arbiter::web {
namespace {

using testing::HasSubstr;

constexpr const char* far_away = "192.0.2.1";
constexpr const char* the_proxy = "192.0.2.9";

// These make no call, so they need no referee.
class SignIn : public testing::Test {
 protected:
  [[nodiscard]] Identity identify(const Request& request) const {
    return Site(referee_, settings_, nullptr).sessions().identify(request);
  }

  [[nodiscard]] unsigned refusal(const Request& request) const {
    const Site site(referee_, settings_, nullptr);
    return site.status_page(request).value_or(site.refusal(request).value_or(Response{})).status;
  }

  static Request from(const std::string& peer) {
    return {.host = "games.example",
            .cookies = "other=1; arbiter-account=plain; __Host-arbiter-operator=key",
            .peer = peer};
  }

  Connection referee_{nullptr, "secret"};
  BridgeSettings settings_{.listen = {},
                           .host_names = {"games.example"},
                           .write_record = {},
                           .trusted_proxies = {the_proxy},
                           .operator_token = "secret"};
};

TEST_F(SignIn, APlainConnectionCarriesATokenOnlyFromLoopbackOrATrustedProxy) {
  for (const char* peer : {"127.0.0.1", "::1", the_proxy}) {
    EXPECT_EQ(identify(from(peer)).token, "plain") << peer;
  }
  EXPECT_EQ(identify(from(far_away)).token, "");
  EXPECT_EQ(identify(from(far_away)).operator_key, "");
  settings_.plain_sign_in = true;
  EXPECT_EQ(identify(from(far_away)).token, "plain");
}

TEST_F(SignIn, AStrangerCannotSayThatTheirConnectionIsEncrypted) {
  Request request = from(far_away);
  request.forwarded_proto = "https";
  EXPECT_EQ(identify(request).operator_key, "");
  request.over_tls = true;
  EXPECT_EQ(identify(request).operator_key, "key");
}

TEST_F(SignIn, TheMetricsTakeNoTokenOverAPlainConnectionFromAfar) {
  Request request = from(far_away);
  request.target = "/metrics";
  request.authorization = "Bearer secret";
  EXPECT_EQ(refusal(request), 403U);
  request.peer = "127.0.0.1";
  EXPECT_EQ(refusal(request), 200U);
}

TEST_F(SignIn, OverTlsOnlyACookieThatNoOtherSiteCanSetCounts) {
  Request request = from(far_away);
  request.over_tls = true;
  EXPECT_EQ(identify(request).token, "");
  request.cookies += "; __Host-arbiter-account=own";
  EXPECT_EQ(identify(request).token, "own");
}

TEST_F(SignIn, OnlyATrustedProxyCanNameAUser) {
  for (const std::string peer : {"127.0.0.1", far_away, the_proxy}) {
    Request request = from(peer);
    request.over_tls = true;
    request.proxy_user = "ann";
    EXPECT_EQ(identify(request).user, peer == the_proxy ? "ann" : "");
  }
}

TEST_F(SignIn, APageOnAnotherPortOfTheHostIsSignedInAsNobody) {
  Request request = from(the_proxy);
  request.proxy_user = "ann";
  request.origin = "https://games.example:8443";
  EXPECT_EQ(identify(request).user, "");
  request.origin = "https://games.example";
  EXPECT_EQ(identify(request).user, "ann");
}

TEST_F(SignIn, WithACertificateAPlainRequestFromAfarIsSentToHttps) {
  settings_.tls_certificate = "certificate";
  EXPECT_EQ(refusal(from(the_proxy)), 200U);
  Request request = from(far_away);
  EXPECT_EQ(refusal(request), 307U);
  request.over_tls = true;
  EXPECT_EQ(refusal(request), 200U);
  request.origin = "http://games.example";
  EXPECT_EQ(refusal(request), 403U);
}

TEST(UploadBody, HoldsAnyBytesUnderAnyName) {
  const v1::Upload upload = parse_upload("3 a%2Fcaf%C3%A9%20x\n\n1 0 b\n");
  ASSERT_EQ(upload.files_size(), 2);
  EXPECT_EQ(upload.files(0).path(), "a/café x");
  EXPECT_EQ(upload.files(0).content(), "\n1 ");
  EXPECT_EQ(upload.files(1).content(), "");
}

TEST(UploadBody, SaysWhatIsWrongWithABrokenOne) {
  const auto fails_with = [](const char* words) {
    return testing::ThrowsMessage<Error>(HasSubstr(words));
  };
  EXPECT_THAT([] { parse_upload("1 a\nxhello"); }, fails_with("file 2 of the upload"));
  EXPECT_THAT([] { parse_upload("9 a\nshort"); }, fails_with("in the middle of 'a'"));
  EXPECT_THAT([] { parse_upload("0 100%\n"); }, fails_with("two hexadecimal digits"));
}

}  // namespace
}  // namespace arbiter::web
