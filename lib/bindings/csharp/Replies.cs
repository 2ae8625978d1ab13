using System;
using Sward.Native;
using static Sward.Native.NativeMethods;

namespace Sward;

internal static unsafe class Replies
{
    /// <summary>Answers C with an exception's message, since the exception must not pass through C.</summary>
    internal static void Fail(sward_reply* reply, Exception failure)
    {
        using var scratch = Scratch.Rent();
        sward_reply_error(reply, scratch.Copy(failure.Message.Replace('\0', ' ')));
    }
}
