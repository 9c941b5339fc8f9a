#pragma once

/// The size of code in all editors, in percent. It is remembered.
namespace rootsig::ui {

inline constexpr int usualTextZoom = 100;

int textZoom();
void setTextZoom(int percent);
/// To the next larger size, or with a negative count a smaller one.
void stepTextZoom(int steps);

} // namespace rootsig::ui
