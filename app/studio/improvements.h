#pragma once

namespace rootsig::ui {

class MainWindow;

/// Adds fixes, refactorings and the comparison of signatures to the menus.
void addImprovements(MainWindow& window);

} // namespace rootsig::ui
