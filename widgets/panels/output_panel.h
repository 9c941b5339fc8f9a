#pragma once

#include "core/output/export.h"
#include "widgets/panels/hex_view.h"
#include "widgets/panels/panel.h"

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QStackedWidget;

namespace rootsig::ui {

/// The active document's signature in a form, or why it cannot be had.
Result<std::string> exportDocument(const Workspace& workspace, const ExportForm& form);

/// What exporting would write, kept up to date.
class OutputPanel : public Panel {
    Q_OBJECT

public:
    explicit OutputPanel(Workspace& workspace);

protected:
    void refresh() override;
    void showSelection() override;

private:
    const ExportForm& form() const;
    void copy();

    QComboBox* forms_;
    QLabel* status_;
    QWidget* copy_;
    QStackedWidget* pages_;
    QLabel* refusal_;
    HexView* bytes_ = new HexView;
    QPlainTextEdit* text_;
    std::string output_;
};

} // namespace rootsig::ui
