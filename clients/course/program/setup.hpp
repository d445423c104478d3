#pragma once

#include <chrono>
#include <string>

#include "course/client.hpp"
#include "terminal/standard_input.hpp"

namespace arbiter::course {

// As the user gave them. Any may be empty.
struct Flags {
  std::string host;
  std::string port;
  std::string mode;
  std::string remote;
  std::string difficulty;
  std::string name;
  std::string key;
  int timeout_seconds = 60;
  bool plain = false;
};

struct Setup {
  Endpoint server;
  GameRequest request;
  std::chrono::seconds timeout{};
};

// Asks for what the flags leave out. Throws Error::Invalid.
Setup complete_setup(const Flags& flags, terminal::StandardInput& input);

}  // namespace arbiter::course
