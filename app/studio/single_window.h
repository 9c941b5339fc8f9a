#pragma once

#include <QLocalServer>
#include <QLockFile>
#include <QTimer>

namespace rootsig::ui {

/// Lets a later start of the program hand its files to the window that is already there.
class SingleWindow : public QObject {
    Q_OBJECT

public:
    /// Those that have the same folder and the same screen find each other. It has to be the user's own.
    explicit SingleWindow(const QString& folder);

    /// True if a running window has taken the arguments. If there is none, this one takes those of later starts.
    bool handOver(const QStringList& arguments);

signals:
    /// With absolute paths, and not while the user is answering a dialog.
    void received(const QStringList& arguments);

private:
    bool send(const QByteArray& request) const;
    void read(QLocalSocket& socket);
    void deliver();

    QString name_;
    QLockFile lock_;
    QLocalServer server_;
    QList<QStringList> waiting_;
    QTimer timer_;
};

} // namespace rootsig::ui
