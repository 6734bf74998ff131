using System;
using System.Runtime.InteropServices;

namespace Throng
{
    /// <summary>The library refused a call. The message says why.</summary>
    public sealed class ThrongException : Exception
    {
        ThrongException(Status status, string reason) : base(reason) { Status = status; }

        public Status Status { get; }

        internal static unsafe void Check(Status status, ErrorReport* error)
        {
            if (status != Status.Ok) throw new ThrongException(status, Marshal.PtrToStringUTF8((IntPtr)error->Reason));
        }
    }
}
