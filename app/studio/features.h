#pragma once

namespace rootsig::ui {

class MainWindow;

/// Adds fixes, refactorings and the comparison of signatures to the menus.
void addImprovements(MainWindow& window);
/// Adds the notices that say what an edit does to code elsewhere. It is part of `addImprovements`.
void addEditNotices(MainWindow& window);
/// Adds the pictures, the explanations and the course.
void addLearning(MainWindow& window);
/// Adds the Draw panel.
void addDrawing(MainWindow& window);
/// Adds the panels and actions for compiled shaders.
void addShaderTools(MainWindow& window);

} // namespace rootsig::ui
