#pragma once

#include "widgets/panels/panel.h"

class QComboBox;

namespace rootsig::ui {

/// Which of the file's signatures is shown, and its version and compiler.
class SignaturePickers : public Panel {
    Q_OBJECT

public:
    explicit SignaturePickers(Workspace& workspace);

protected:
    void refresh() override;

private:
    void choose(int index);

    QComboBox* signatures_;
    QComboBox* version_;
    QComboBox* compiler_;
};

} // namespace rootsig::ui
