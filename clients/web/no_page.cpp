// Takes the place of the embedded page in a build without the npm packages.
#include "web/bridge/assets.hpp"

std::span<const arbiter::web::Asset> arbiter::web::assets() { return {}; }
