#pragma once

namespace rootsig::ui {

class MainWindow;

/// Adds the panels and actions for compiled shaders.
void addShaderTools(MainWindow& window);

} // namespace rootsig::ui
