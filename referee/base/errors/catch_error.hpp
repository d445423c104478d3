#pragma once

#include <exception>
#include <new>
#include <optional>

#include <arbiter/error.hpp>

namespace arbiter {

// Runs `body` and returns what it threw, for handing an error to another thread.
template <typename Body>
std::optional<Error> catch_error(Body&& body) {
  try {
    body();
    return std::nullopt;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return Error(Error::Failed, "out of memory");
  } catch (const std::exception& error) {
    return Error(Error::Failed, error.what());
  }
}

}  // namespace arbiter
