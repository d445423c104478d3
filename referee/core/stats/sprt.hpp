// The sequential probability ratio test, with both error rates at 5%.
#pragma once

#include <string>
#include <string_view>

#include <arbiter/v1/match_service.pb.h>

#include "stats/evidence.hpp"

namespace arbiter::stats {

inline constexpr double llr_bound = 2.9444389791664403;  // ln(0.95 / 0.05)

// "ELO0,ELO1". Throws Error::Invalid.
v1::Sprt parse_sprt(std::string_view bounds, v1::EloModel model);

// Throws Error::Invalid unless the bounds are in order and within 500 Elo of 0.
void validate(const v1::Sprt& sprt);

// "normalized" or "logistic", in any case. Throws Error::Invalid for another.
v1::EloModel parse_model(std::string_view name);
std::string model_name(v1::EloModel model);

// The log of how much likelier the counts are at elo1 than at elo0, each hypothesis taking the
// distribution of scores that fits them best.
double log_likelihood_ratio(Counts counts, const v1::Sprt& sprt);

v1::SprtVerdict verdict(double llr);

}  // namespace arbiter::stats
