#include "app/studio/single_window.h"

#include <QApplication>
#include <QCryptographicHash>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLocalSocket>
#include <QStandardPaths>
#include <QThread>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#endif

namespace rootsig::ui {
namespace {

constexpr int protocolVersion = 1;
constexpr int patienceMs = 10'000;
constexpr int retryMs = 50;
constexpr qint64 mostBytes = qint64{4} << 20;
constexpr const char* receipt = "taken\n";

QString nameFor(const QString& folder) {
    const QByteArray identity = folder.toUtf8() + '\n' + qgetenv("DISPLAY") + '\n' + qgetenv("WAYLAND_DISPLAY");
    return "rootsig-studio-" + QCryptographicHash::hash(identity, QCryptographicHash::Sha256).toHex().first(16);
}

QString addressOf(const QString& name) {
#ifdef Q_OS_WIN
    return name;
#else
    // A bare name would be a socket in /tmp, where another user could make it first.
    return QDir(QStandardPaths::writableLocation(QStandardPaths::RuntimeLocation)).filePath(name);
#endif
}

} // namespace

SingleWindow::SingleWindow(const QString& folder)
    : name_(nameFor(folder)), lock_(QDir(folder).filePath(name_ + ".lock")) {
    QDir().mkpath(folder);
    // A lock goes stale when its process ends, never by age.
    lock_.setStaleLockTime(0);
    server_.setSocketOptions(QLocalServer::UserAccessOption);
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &SingleWindow::deliver);
    connect(&server_, &QLocalServer::newConnection, this, [this] {
        while (QLocalSocket* socket = server_.nextPendingConnection()) {
            connect(socket, &QLocalSocket::disconnected, socket, &QObject::deleteLater);
            connect(socket, &QLocalSocket::readyRead, this, [this, socket] { read(*socket); });
        }
    });
}

bool SingleWindow::handOver(const QStringList& arguments) {
    QJsonArray absolute;
    for (const QString& argument : arguments)
        absolute << QDir::current().absoluteFilePath(argument);
    const QByteArray request =
        QJsonDocument(QJsonObject{{"version", protocolVersion}, {"open", absolute}}).toJson(QJsonDocument::Compact);
    // The lock settles which of several that start at once is the first. That one may not be listening yet.
    for (const QDeadlineTimer deadline(patienceMs); !deadline.hasExpired(); QThread::msleep(retryMs)) {
        if (lock_.tryLock()) {
            QLocalServer::removeServer(addressOf(name_));
            if (!server_.listen(addressOf(name_)))
                lock_.unlock();
            return false;
        }
        if (lock_.error() != QLockFile::LockFailedError)
            return false;
        if (send(request + '\n'))
            return true;
    }
    return false;
}

bool SingleWindow::send(const QByteArray& request) const {
#ifdef Q_OS_WIN
    // Only the program that the user has just started may bring a window to the front.
    AllowSetForegroundWindow(ASFW_ANY);
#endif
    QLocalSocket socket;
    socket.connectToServer(addressOf(name_));
    if (!socket.waitForConnected(patienceMs))
        return false;
    socket.write(request);
    while (!socket.canReadLine())
        if (!socket.waitForReadyRead(patienceMs))
            return false;
    return socket.readLine() == receipt;
}

void SingleWindow::read(QLocalSocket& socket) {
    if (!socket.canReadLine() && socket.bytesAvailable() < mostBytes)
        return;
    const QJsonObject request = QJsonDocument::fromJson(socket.readLine(mostBytes)).object();
    if (request["version"] == protocolVersion) {
        waiting_ << request["open"].toVariant().toStringList();
        timer_.start(0);
        socket.write(receipt);
    }
    socket.disconnectFromServer();
}

/// A dialog or a menu is about the tab in front, which must not change under it.
void SingleWindow::deliver() {
    while (!waiting_.isEmpty() && !QApplication::activeModalWidget() && !QApplication::activePopupWidget())
        emit received(waiting_.takeFirst());
    if (!waiting_.isEmpty())
        timer_.start(retryMs);
}

} // namespace rootsig::ui
