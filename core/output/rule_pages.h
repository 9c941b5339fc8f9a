#pragma once

#include "core/rules/rule.h"

#include <string>

namespace rootsig {

/// Markdown that also reads well as plain text: the terminal, the window and the docs all show it.
std::string rulePage(const RuleSpec& rule);

/// One line for each rule.
std::string ruleIndex();

/// The content of docs/rules.md.
std::string ruleManual();

} // namespace rootsig
