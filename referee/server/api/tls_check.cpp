#include "api/tls_check.hpp"

#include <memory>

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>

#include <arbiter/error.hpp>

namespace arbiter {

void require_tls_pair(const std::string& certificate, const std::string& key) {
  const auto reader = [](const std::string& text) {
    return std::shared_ptr<BIO>(BIO_new_mem_buf(text.data(), static_cast<int>(text.size())),
                                BIO_free);
  };
  const auto no_password = [](char*, int, int, void*) { return 0; };
  const std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  const std::shared_ptr<X509> loaded(
      PEM_read_bio_X509_AUX(reader(certificate).get(), nullptr, no_password, nullptr), X509_free);
  const std::shared_ptr<EVP_PKEY> secret(
      PEM_read_bio_PrivateKey(reader(key).get(), nullptr, no_password, nullptr), EVP_PKEY_free);
  if (loaded && secret && SSL_CTX_use_certificate(context.get(), loaded.get()) == 1 &&
      SSL_CTX_use_PrivateKey(context.get(), secret.get()) == 1 &&
      SSL_CTX_check_private_key(context.get()) == 1) {
    return;
  }
  const char* reason = ERR_reason_error_string(ERR_get_error());
  throw Error(Error::Failed, std::string("the TLS certificate and key do not load: ") +
                                 (reason != nullptr ? reason : "they do not belong together"));
}

}  // namespace arbiter
