#pragma once

#include "widgets/panels/panel.h"

#include <QScrollArea>

class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QListWidgetItem;

namespace rootsig::ui {

/// The target profile, defines and include folders of an HLSL file, and switches for the macros that matter.
class PreprocessorPanel : public Panel {
    Q_OBJECT

public:
    explicit PreprocessorPanel(Workspace& workspace);

protected:
    void refresh() override;

private:
    void change(const std::function<void(Environment&)>& edit);
    void showSwitches(const Document& document);
    void flip(const QListWidgetItem* item);

    QLabel* notHlsl_;
    QScrollArea* form_ = new QScrollArea;
    QComboBox* profile_;
    QLineEdit* defines_;
    QLineEdit* folders_;
    QLabel* switchesHint_;
    QListWidget* switches_;
};

} // namespace rootsig::ui
